<?xml version="1.0" encoding="UTF-8"?>
<GTS>
  <attr name="phase"><attr name="level"><int>1</int></attr><attr name="ordered"><bool>false</bool></attr><attr name="partial"><bool>false</bool></attr><string>simplify</string></attr>
  <attr name="phase"><attr name="level"><int>2</int></attr><attr name="ordered"><bool>false</bool></attr><attr name="partial"><bool>false</bool></attr><string>sweep</string></attr>
  <Initial>
    <Graph id="start-1" hypergraph="true" edgemode="undirected"/>
  </Initial>
  <Rule id="CreateConstant">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="CreateConstant.L" hypergraph="true" edgemode="undirected"/>
        <AttrCondition><Expression>n in 0..2</Expression></AttrCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="CreateConstant.R" hypergraph="true" edgemode="undirected">
          <node id="CreateConstant.R.v"/>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateConstant.R.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1" kind="term"><string>n</string></attr>
            <relend target="CreateConstant.R.v" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping/>
  </Rule>
  <Rule id="CreateVariable">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="CreateVariable.L" hypergraph="true" edgemode="undirected"/>
        <AttrCondition><Expression>x in ["x", "y"]</Expression></AttrCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="CreateVariable.R" hypergraph="true" edgemode="undirected">
          <node id="CreateVariable.R.v"/>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateVariable.R.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Var</string></attr>
            <attr name="arg1" kind="term"><string>x</string></attr>
            <relend target="CreateVariable.R.v" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping/>
  </Rule>
  <Rule id="CreateFunction">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="CreateFunction.L" hypergraph="true" edgemode="undirected">
          <node id="CreateFunction.L.a"/>
          <node id="CreateFunction.L.b"/>
          <rel id="CreateFunction.L.kept-1">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateFunction.L.a" startorder="0"/>
          </rel>
          <rel id="CreateFunction.L.kept-2">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateFunction.L.b" startorder="0"/>
          </rel>
        </Graph>
        <AttrCondition><Expression>op in ["+", "*"]</Expression></AttrCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="CreateFunction.R" hypergraph="true" edgemode="undirected">
          <node id="CreateFunction.R.a"/>
          <node id="CreateFunction.R.b"/>
          <node id="CreateFunction.R.v"/>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateFunction.R.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1" kind="term"><string>op</string></attr>
            <relend target="CreateFunction.R.v" startorder="0"/>
            <relend target="CreateFunction.R.a" startorder="2"/>
            <relend target="CreateFunction.R.b" startorder="3"/>
          </rel>
          <rel id="CreateFunction.R.kept-1">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateFunction.R.a" startorder="0"/>
          </rel>
          <rel id="CreateFunction.R.kept-2">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateFunction.R.b" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="CreateFunction.L.a" to="CreateFunction.R.a"/>
      <MapElem from="CreateFunction.L.b" to="CreateFunction.R.b"/>
      <MapElem from="CreateFunction.L.kept-1" to="CreateFunction.R.kept-1"/>
      <MapElem from="CreateFunction.L.kept-2" to="CreateFunction.R.kept-2"/>
    </Mapping>
  </Rule>
  <Rule id="CreateDouble">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="CreateDouble.L" hypergraph="true" edgemode="undirected">
          <node id="CreateDouble.L.a"/>
          <rel id="CreateDouble.L.kept-1">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateDouble.L.a" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="CreateDouble.R" hypergraph="true" edgemode="undirected">
          <node id="CreateDouble.R.a"/>
          <node id="CreateDouble.R.v"/>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateDouble.R.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>+</string></attr>
            <relend target="CreateDouble.R.v" startorder="0"/>
            <relend target="CreateDouble.R.a" startorder="2"/>
            <relend target="CreateDouble.R.a" startorder="3"/>
          </rel>
          <rel id="CreateDouble.R.kept-1">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateDouble.R.a" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="CreateDouble.L.a" to="CreateDouble.R.a"/>
      <MapElem from="CreateDouble.L.kept-1" to="CreateDouble.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="CreateOutput">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="CreateOutput.L" hypergraph="true" edgemode="undirected">
          <node id="CreateOutput.L.v"/>
          <rel id="CreateOutput.L.kept-1">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateOutput.L.v" startorder="0"/>
          </rel>
        </Graph>
        <GraphCondition>
          <RuleGraph>
            <Graph id="CreateOutput.N1" hypergraph="true" edgemode="undirected">
              <node id="CreateOutput.N1.v"/>
              <rel>
                <attr name="label"><string>Output</string></attr>
                <relend target="CreateOutput.N1.v" startorder="0"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="CreateOutput.L.v" to="CreateOutput.N1.v"/>
          </Mapping>
        </GraphCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="CreateOutput.R" hypergraph="true" edgemode="undirected">
          <node id="CreateOutput.R.v"/>
          <rel>
            <attr name="label"><string>Output</string></attr>
            <relend target="CreateOutput.R.v" startorder="0"/>
          </rel>
          <rel id="CreateOutput.R.kept-1">
            <attr name="label"><string>Value</string></attr>
            <relend target="CreateOutput.R.v" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="CreateOutput.L.v" to="CreateOutput.R.v"/>
      <MapElem from="CreateOutput.L.kept-1" to="CreateOutput.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="FoldSum">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="FoldSum.L" hypergraph="true" edgemode="undirected">
          <node id="FoldSum.L.v"/>
          <node id="FoldSum.L.a"/>
          <node id="FoldSum.L.b"/>
          <node id="FoldSum.L.m"/>
          <node id="FoldSum.L.n"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>+</string></attr>
            <relend target="FoldSum.L.v" startorder="0"/>
            <relend target="FoldSum.L.a" startorder="2"/>
            <relend target="FoldSum.L.b" startorder="3"/>
          </rel>
          <rel id="FoldSum.L.kept-1">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldSum.L.a" startorder="0"/>
            <relend target="FoldSum.L.m" startorder="1"/>
          </rel>
          <rel id="FoldSum.L.kept-2">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldSum.L.b" startorder="0"/>
            <relend target="FoldSum.L.n" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="FoldSum.R" hypergraph="true" edgemode="undirected">
          <node id="FoldSum.R.v"/>
          <node id="FoldSum.R.a"/>
          <node id="FoldSum.R.b"/>
          <node id="FoldSum.R.m"/>
          <node id="FoldSum.R.n"/>
          <rel>
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1" kind="term"><string>m + n</string></attr>
            <relend target="FoldSum.R.v" startorder="0"/>
          </rel>
          <rel id="FoldSum.R.kept-1">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldSum.R.a" startorder="0"/>
            <relend target="FoldSum.R.m" startorder="1"/>
          </rel>
          <rel id="FoldSum.R.kept-2">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldSum.R.b" startorder="0"/>
            <relend target="FoldSum.R.n" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="FoldSum.L.v" to="FoldSum.R.v"/>
      <MapElem from="FoldSum.L.a" to="FoldSum.R.a"/>
      <MapElem from="FoldSum.L.b" to="FoldSum.R.b"/>
      <MapElem from="FoldSum.L.m" to="FoldSum.R.m"/>
      <MapElem from="FoldSum.L.n" to="FoldSum.R.n"/>
      <MapElem from="FoldSum.L.kept-1" to="FoldSum.R.kept-1"/>
      <MapElem from="FoldSum.L.kept-2" to="FoldSum.R.kept-2"/>
    </Mapping>
  </Rule>
  <Rule id="FoldProduct">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="FoldProduct.L" hypergraph="true" edgemode="undirected">
          <node id="FoldProduct.L.v"/>
          <node id="FoldProduct.L.a"/>
          <node id="FoldProduct.L.b"/>
          <node id="FoldProduct.L.m"/>
          <node id="FoldProduct.L.n"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>*</string></attr>
            <relend target="FoldProduct.L.v" startorder="0"/>
            <relend target="FoldProduct.L.a" startorder="2"/>
            <relend target="FoldProduct.L.b" startorder="3"/>
          </rel>
          <rel id="FoldProduct.L.kept-1">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldProduct.L.a" startorder="0"/>
            <relend target="FoldProduct.L.m" startorder="1"/>
          </rel>
          <rel id="FoldProduct.L.kept-2">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldProduct.L.b" startorder="0"/>
            <relend target="FoldProduct.L.n" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="FoldProduct.R" hypergraph="true" edgemode="undirected">
          <node id="FoldProduct.R.v"/>
          <node id="FoldProduct.R.a"/>
          <node id="FoldProduct.R.b"/>
          <node id="FoldProduct.R.m"/>
          <node id="FoldProduct.R.n"/>
          <rel>
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1" kind="term"><string>m * n</string></attr>
            <relend target="FoldProduct.R.v" startorder="0"/>
          </rel>
          <rel id="FoldProduct.R.kept-1">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldProduct.R.a" startorder="0"/>
            <relend target="FoldProduct.R.m" startorder="1"/>
          </rel>
          <rel id="FoldProduct.R.kept-2">
            <attr name="label"><string>Const</string></attr>
            <relend target="FoldProduct.R.b" startorder="0"/>
            <relend target="FoldProduct.R.n" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="FoldProduct.L.v" to="FoldProduct.R.v"/>
      <MapElem from="FoldProduct.L.a" to="FoldProduct.R.a"/>
      <MapElem from="FoldProduct.L.b" to="FoldProduct.R.b"/>
      <MapElem from="FoldProduct.L.m" to="FoldProduct.R.m"/>
      <MapElem from="FoldProduct.L.n" to="FoldProduct.R.n"/>
      <MapElem from="FoldProduct.L.kept-1" to="FoldProduct.R.kept-1"/>
      <MapElem from="FoldProduct.L.kept-2" to="FoldProduct.R.kept-2"/>
    </Mapping>
  </Rule>
  <Rule id="Commute">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="Commute.L" hypergraph="true" edgemode="undirected">
          <node id="Commute.L.v"/>
          <node id="Commute.L.op"/>
          <node id="Commute.L.c"/>
          <node id="Commute.L.a"/>
          <node id="Commute.L.node-4"><attr name="name"><string>_</string></attr></node>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="Commute.L.v" startorder="0"/>
            <relend target="Commute.L.op" startorder="1"/>
            <relend target="Commute.L.c" startorder="2"/>
            <relend target="Commute.L.a" startorder="3"/>
          </rel>
          <rel id="Commute.L.kept-1">
            <attr name="label"><string>Const</string></attr>
            <relend target="Commute.L.c" startorder="0"/>
            <relend target="Commute.L.node-4" startorder="1"/>
          </rel>
        </Graph>
        <AttrCondition><Expression>a != c</Expression></AttrCondition>
        <GraphCondition>
          <RuleGraph>
            <Graph id="Commute.N1" hypergraph="true" edgemode="undirected">
              <node id="Commute.N1.a"/>
              <node id="Commute.N1.node-5"><attr name="name"><string>_</string></attr></node>
              <rel>
                <attr name="label"><string>Const</string></attr>
                <relend target="Commute.N1.a" startorder="0"/>
                <relend target="Commute.N1.node-5" startorder="1"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="Commute.L.a" to="Commute.N1.a"/>
          </Mapping>
        </GraphCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="Commute.R" hypergraph="true" edgemode="undirected">
          <node id="Commute.R.v"/>
          <node id="Commute.R.op"/>
          <node id="Commute.R.c"/>
          <node id="Commute.R.a"/>
          <node id="Commute.R.node-4"><attr name="name"><string>_</string></attr></node>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="Commute.R.v" startorder="0"/>
            <relend target="Commute.R.op" startorder="1"/>
            <relend target="Commute.R.a" startorder="2"/>
            <relend target="Commute.R.c" startorder="3"/>
          </rel>
          <rel id="Commute.R.kept-1">
            <attr name="label"><string>Const</string></attr>
            <relend target="Commute.R.c" startorder="0"/>
            <relend target="Commute.R.node-4" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="Commute.L.v" to="Commute.R.v"/>
      <MapElem from="Commute.L.op" to="Commute.R.op"/>
      <MapElem from="Commute.L.c" to="Commute.R.c"/>
      <MapElem from="Commute.L.a" to="Commute.R.a"/>
      <MapElem from="Commute.L.node-4" to="Commute.R.node-4"/>
      <MapElem from="Commute.L.kept-1" to="Commute.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="AddZero">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="AddZero.L" hypergraph="true" edgemode="undirected">
          <node id="AddZero.L.v"/>
          <node id="AddZero.L.a"/>
          <node id="AddZero.L.c"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>+</string></attr>
            <relend target="AddZero.L.v" startorder="0"/>
            <relend target="AddZero.L.a" startorder="2"/>
            <relend target="AddZero.L.c" startorder="3"/>
          </rel>
          <rel id="AddZero.L.kept-1">
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>0</int></attr>
            <relend target="AddZero.L.c" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="AddZero.R" hypergraph="true" edgemode="undirected">
          <node id="AddZero.R.v"/>
          <node id="AddZero.R.a"/>
          <node id="AddZero.R.c"/>
          <rel>
            <attr name="label"><string>Alias</string></attr>
            <relend target="AddZero.R.v" startorder="0"/>
            <relend target="AddZero.R.a" startorder="1"/>
          </rel>
          <rel id="AddZero.R.kept-1">
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>0</int></attr>
            <relend target="AddZero.R.c" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="AddZero.L.v" to="AddZero.R.v"/>
      <MapElem from="AddZero.L.a" to="AddZero.R.a"/>
      <MapElem from="AddZero.L.c" to="AddZero.R.c"/>
      <MapElem from="AddZero.L.kept-1" to="AddZero.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="MultiplyByOne">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="MultiplyByOne.L" hypergraph="true" edgemode="undirected">
          <node id="MultiplyByOne.L.v"/>
          <node id="MultiplyByOne.L.a"/>
          <node id="MultiplyByOne.L.c"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>*</string></attr>
            <relend target="MultiplyByOne.L.v" startorder="0"/>
            <relend target="MultiplyByOne.L.a" startorder="2"/>
            <relend target="MultiplyByOne.L.c" startorder="3"/>
          </rel>
          <rel id="MultiplyByOne.L.kept-1">
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>1</int></attr>
            <relend target="MultiplyByOne.L.c" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="MultiplyByOne.R" hypergraph="true" edgemode="undirected">
          <node id="MultiplyByOne.R.v"/>
          <node id="MultiplyByOne.R.a"/>
          <node id="MultiplyByOne.R.c"/>
          <rel>
            <attr name="label"><string>Alias</string></attr>
            <relend target="MultiplyByOne.R.v" startorder="0"/>
            <relend target="MultiplyByOne.R.a" startorder="1"/>
          </rel>
          <rel id="MultiplyByOne.R.kept-1">
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>1</int></attr>
            <relend target="MultiplyByOne.R.c" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="MultiplyByOne.L.v" to="MultiplyByOne.R.v"/>
      <MapElem from="MultiplyByOne.L.a" to="MultiplyByOne.R.a"/>
      <MapElem from="MultiplyByOne.L.c" to="MultiplyByOne.R.c"/>
      <MapElem from="MultiplyByOne.L.kept-1" to="MultiplyByOne.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="MultiplyByZero">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="MultiplyByZero.L" hypergraph="true" edgemode="undirected">
          <node id="MultiplyByZero.L.v"/>
          <node id="MultiplyByZero.L.node-1"><attr name="name"><string>_</string></attr></node>
          <node id="MultiplyByZero.L.c"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>*</string></attr>
            <relend target="MultiplyByZero.L.v" startorder="0"/>
            <relend target="MultiplyByZero.L.node-1" startorder="2"/>
            <relend target="MultiplyByZero.L.c" startorder="3"/>
          </rel>
          <rel id="MultiplyByZero.L.kept-1">
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>0</int></attr>
            <relend target="MultiplyByZero.L.c" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="MultiplyByZero.R" hypergraph="true" edgemode="undirected">
          <node id="MultiplyByZero.R.v"/>
          <node id="MultiplyByZero.R.node-1"><attr name="name"><string>_</string></attr></node>
          <node id="MultiplyByZero.R.c"/>
          <rel>
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>0</int></attr>
            <relend target="MultiplyByZero.R.v" startorder="0"/>
          </rel>
          <rel id="MultiplyByZero.R.kept-1">
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>0</int></attr>
            <relend target="MultiplyByZero.R.c" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="MultiplyByZero.L.v" to="MultiplyByZero.R.v"/>
      <MapElem from="MultiplyByZero.L.node-1" to="MultiplyByZero.R.node-1"/>
      <MapElem from="MultiplyByZero.L.c" to="MultiplyByZero.R.c"/>
      <MapElem from="MultiplyByZero.L.kept-1" to="MultiplyByZero.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="DoubleToProduct">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="DoubleToProduct.L" hypergraph="true" edgemode="undirected">
          <node id="DoubleToProduct.L.v"/>
          <node id="DoubleToProduct.L.a"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>+</string></attr>
            <relend target="DoubleToProduct.L.v" startorder="0"/>
            <relend target="DoubleToProduct.L.a" startorder="2"/>
            <relend target="DoubleToProduct.L.a" startorder="3"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="DoubleToProduct.R" hypergraph="true" edgemode="undirected">
          <node id="DoubleToProduct.R.v"/>
          <node id="DoubleToProduct.R.a"/>
          <node id="DoubleToProduct.R.two"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <attr name="arg1"><string>*</string></attr>
            <relend target="DoubleToProduct.R.v" startorder="0"/>
            <relend target="DoubleToProduct.R.a" startorder="2"/>
            <relend target="DoubleToProduct.R.two" startorder="3"/>
          </rel>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="DoubleToProduct.R.two" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Const</string></attr>
            <attr name="arg1"><int>2</int></attr>
            <relend target="DoubleToProduct.R.two" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="DoubleToProduct.L.v" to="DoubleToProduct.R.v"/>
      <MapElem from="DoubleToProduct.L.a" to="DoubleToProduct.R.a"/>
    </Mapping>
  </Rule>
  <Rule id="ShareResult">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="ShareResult.L" hypergraph="true" edgemode="undirected">
          <node id="ShareResult.L.v"/>
          <node id="ShareResult.L.op"/>
          <node id="ShareResult.L.a"/>
          <node id="ShareResult.L.b"/>
          <node id="ShareResult.L.w"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="ShareResult.L.v" startorder="0"/>
            <relend target="ShareResult.L.op" startorder="1"/>
            <relend target="ShareResult.L.a" startorder="2"/>
            <relend target="ShareResult.L.b" startorder="3"/>
          </rel>
          <rel id="ShareResult.L.kept-1">
            <attr name="label"><string>Function</string></attr>
            <relend target="ShareResult.L.w" startorder="0"/>
            <relend target="ShareResult.L.op" startorder="1"/>
            <relend target="ShareResult.L.a" startorder="2"/>
            <relend target="ShareResult.L.b" startorder="3"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="ShareResult.R" hypergraph="true" edgemode="undirected">
          <node id="ShareResult.R.v"/>
          <node id="ShareResult.R.op"/>
          <node id="ShareResult.R.a"/>
          <node id="ShareResult.R.b"/>
          <node id="ShareResult.R.w"/>
          <rel>
            <attr name="label"><string>Alias</string></attr>
            <relend target="ShareResult.R.v" startorder="0"/>
            <relend target="ShareResult.R.w" startorder="1"/>
          </rel>
          <rel id="ShareResult.R.kept-1">
            <attr name="label"><string>Function</string></attr>
            <relend target="ShareResult.R.w" startorder="0"/>
            <relend target="ShareResult.R.op" startorder="1"/>
            <relend target="ShareResult.R.a" startorder="2"/>
            <relend target="ShareResult.R.b" startorder="3"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="ShareResult.L.v" to="ShareResult.R.v"/>
      <MapElem from="ShareResult.L.op" to="ShareResult.R.op"/>
      <MapElem from="ShareResult.L.a" to="ShareResult.R.a"/>
      <MapElem from="ShareResult.L.b" to="ShareResult.R.b"/>
      <MapElem from="ShareResult.L.w" to="ShareResult.R.w"/>
      <MapElem from="ShareResult.L.kept-1" to="ShareResult.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="ForwardLeft">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="ForwardLeft.L" hypergraph="true" edgemode="undirected">
          <node id="ForwardLeft.L.f"/>
          <node id="ForwardLeft.L.op"/>
          <node id="ForwardLeft.L.v"/>
          <node id="ForwardLeft.L.b"/>
          <node id="ForwardLeft.L.w"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="ForwardLeft.L.f" startorder="0"/>
            <relend target="ForwardLeft.L.op" startorder="1"/>
            <relend target="ForwardLeft.L.v" startorder="2"/>
            <relend target="ForwardLeft.L.b" startorder="3"/>
          </rel>
          <rel id="ForwardLeft.L.kept-1">
            <attr name="label"><string>Alias</string></attr>
            <relend target="ForwardLeft.L.v" startorder="0"/>
            <relend target="ForwardLeft.L.w" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="ForwardLeft.R" hypergraph="true" edgemode="undirected">
          <node id="ForwardLeft.R.f"/>
          <node id="ForwardLeft.R.op"/>
          <node id="ForwardLeft.R.v"/>
          <node id="ForwardLeft.R.b"/>
          <node id="ForwardLeft.R.w"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="ForwardLeft.R.f" startorder="0"/>
            <relend target="ForwardLeft.R.op" startorder="1"/>
            <relend target="ForwardLeft.R.w" startorder="2"/>
            <relend target="ForwardLeft.R.b" startorder="3"/>
          </rel>
          <rel id="ForwardLeft.R.kept-1">
            <attr name="label"><string>Alias</string></attr>
            <relend target="ForwardLeft.R.v" startorder="0"/>
            <relend target="ForwardLeft.R.w" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="ForwardLeft.L.f" to="ForwardLeft.R.f"/>
      <MapElem from="ForwardLeft.L.op" to="ForwardLeft.R.op"/>
      <MapElem from="ForwardLeft.L.v" to="ForwardLeft.R.v"/>
      <MapElem from="ForwardLeft.L.b" to="ForwardLeft.R.b"/>
      <MapElem from="ForwardLeft.L.w" to="ForwardLeft.R.w"/>
      <MapElem from="ForwardLeft.L.kept-1" to="ForwardLeft.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="ForwardRight">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="ForwardRight.L" hypergraph="true" edgemode="undirected">
          <node id="ForwardRight.L.f"/>
          <node id="ForwardRight.L.op"/>
          <node id="ForwardRight.L.a"/>
          <node id="ForwardRight.L.v"/>
          <node id="ForwardRight.L.w"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="ForwardRight.L.f" startorder="0"/>
            <relend target="ForwardRight.L.op" startorder="1"/>
            <relend target="ForwardRight.L.a" startorder="2"/>
            <relend target="ForwardRight.L.v" startorder="3"/>
          </rel>
          <rel id="ForwardRight.L.kept-1">
            <attr name="label"><string>Alias</string></attr>
            <relend target="ForwardRight.L.v" startorder="0"/>
            <relend target="ForwardRight.L.w" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="ForwardRight.R" hypergraph="true" edgemode="undirected">
          <node id="ForwardRight.R.f"/>
          <node id="ForwardRight.R.op"/>
          <node id="ForwardRight.R.a"/>
          <node id="ForwardRight.R.v"/>
          <node id="ForwardRight.R.w"/>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="ForwardRight.R.f" startorder="0"/>
            <relend target="ForwardRight.R.op" startorder="1"/>
            <relend target="ForwardRight.R.a" startorder="2"/>
            <relend target="ForwardRight.R.w" startorder="3"/>
          </rel>
          <rel id="ForwardRight.R.kept-1">
            <attr name="label"><string>Alias</string></attr>
            <relend target="ForwardRight.R.v" startorder="0"/>
            <relend target="ForwardRight.R.w" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="ForwardRight.L.f" to="ForwardRight.R.f"/>
      <MapElem from="ForwardRight.L.op" to="ForwardRight.R.op"/>
      <MapElem from="ForwardRight.L.a" to="ForwardRight.R.a"/>
      <MapElem from="ForwardRight.L.v" to="ForwardRight.R.v"/>
      <MapElem from="ForwardRight.L.w" to="ForwardRight.R.w"/>
      <MapElem from="ForwardRight.L.kept-1" to="ForwardRight.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="ForwardOutput">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="ForwardOutput.L" hypergraph="true" edgemode="undirected">
          <node id="ForwardOutput.L.v"/>
          <node id="ForwardOutput.L.w"/>
          <rel>
            <attr name="label"><string>Output</string></attr>
            <relend target="ForwardOutput.L.v" startorder="0"/>
          </rel>
          <rel id="ForwardOutput.L.kept-1">
            <attr name="label"><string>Alias</string></attr>
            <relend target="ForwardOutput.L.v" startorder="0"/>
            <relend target="ForwardOutput.L.w" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="ForwardOutput.R" hypergraph="true" edgemode="undirected">
          <node id="ForwardOutput.R.v"/>
          <node id="ForwardOutput.R.w"/>
          <rel>
            <attr name="label"><string>Output</string></attr>
            <relend target="ForwardOutput.R.w" startorder="0"/>
          </rel>
          <rel id="ForwardOutput.R.kept-1">
            <attr name="label"><string>Alias</string></attr>
            <relend target="ForwardOutput.R.v" startorder="0"/>
            <relend target="ForwardOutput.R.w" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="ForwardOutput.L.v" to="ForwardOutput.R.v"/>
      <MapElem from="ForwardOutput.L.w" to="ForwardOutput.R.w"/>
      <MapElem from="ForwardOutput.L.kept-1" to="ForwardOutput.R.kept-1"/>
    </Mapping>
  </Rule>
  <Rule id="KillUselessFunction">
    <attr name="level"><int>2</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="KillUselessFunction.L" hypergraph="true" edgemode="undirected">
          <node id="KillUselessFunction.L.v"/>
          <node id="KillUselessFunction.L.node-1"><attr name="name"><string>_</string></attr></node>
          <node id="KillUselessFunction.L.node-2"><attr name="name"><string>_</string></attr></node>
          <node id="KillUselessFunction.L.node-3"><attr name="name"><string>_</string></attr></node>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="KillUselessFunction.L.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Function</string></attr>
            <relend target="KillUselessFunction.L.v" startorder="0"/>
            <relend target="KillUselessFunction.L.node-1" startorder="1"/>
            <relend target="KillUselessFunction.L.node-2" startorder="2"/>
            <relend target="KillUselessFunction.L.node-3" startorder="3"/>
          </rel>
        </Graph>
        <GraphCondition>
          <RuleGraph>
            <Graph id="KillUselessFunction.N1" hypergraph="true" edgemode="undirected">
              <node id="KillUselessFunction.N1.v"/>
              <rel>
                <attr name="label"><string>Output</string></attr>
                <relend target="KillUselessFunction.N1.v" startorder="0"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="KillUselessFunction.L.v" to="KillUselessFunction.N1.v"/>
          </Mapping>
        </GraphCondition>
        <GraphCondition>
          <RuleGraph>
            <Graph id="KillUselessFunction.N2" hypergraph="true" edgemode="undirected">
              <node id="KillUselessFunction.N2.node-4"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessFunction.N2.node-5"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessFunction.N2.v"/>
              <node id="KillUselessFunction.N2.node-6"><attr name="name"><string>_</string></attr></node>
              <rel>
                <attr name="label"><string>Function</string></attr>
                <relend target="KillUselessFunction.N2.node-4" startorder="0"/>
                <relend target="KillUselessFunction.N2.node-5" startorder="1"/>
                <relend target="KillUselessFunction.N2.v" startorder="2"/>
                <relend target="KillUselessFunction.N2.node-6" startorder="3"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="KillUselessFunction.L.v" to="KillUselessFunction.N2.v"/>
          </Mapping>
        </GraphCondition>
        <GraphCondition>
          <RuleGraph>
            <Graph id="KillUselessFunction.N3" hypergraph="true" edgemode="undirected">
              <node id="KillUselessFunction.N3.node-7"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessFunction.N3.node-8"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessFunction.N3.node-9"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessFunction.N3.v"/>
              <rel>
                <attr name="label"><string>Function</string></attr>
                <relend target="KillUselessFunction.N3.node-7" startorder="0"/>
                <relend target="KillUselessFunction.N3.node-8" startorder="1"/>
                <relend target="KillUselessFunction.N3.node-9" startorder="2"/>
                <relend target="KillUselessFunction.N3.v" startorder="3"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="KillUselessFunction.L.v" to="KillUselessFunction.N3.v"/>
          </Mapping>
        </GraphCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="KillUselessFunction.R" hypergraph="true" edgemode="undirected">
          <node id="KillUselessFunction.R.v"/>
          <node id="KillUselessFunction.R.node-1"><attr name="name"><string>_</string></attr></node>
          <node id="KillUselessFunction.R.node-2"><attr name="name"><string>_</string></attr></node>
          <node id="KillUselessFunction.R.node-3"><attr name="name"><string>_</string></attr></node>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="KillUselessFunction.L.v" to="KillUselessFunction.R.v"/>
      <MapElem from="KillUselessFunction.L.node-1" to="KillUselessFunction.R.node-1"/>
      <MapElem from="KillUselessFunction.L.node-2" to="KillUselessFunction.R.node-2"/>
      <MapElem from="KillUselessFunction.L.node-3" to="KillUselessFunction.R.node-3"/>
    </Mapping>
  </Rule>
  <Rule id="KillUselessConstant">
    <attr name="level"><int>2</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="KillUselessConstant.L" hypergraph="true" edgemode="undirected">
          <node id="KillUselessConstant.L.v"/>
          <node id="KillUselessConstant.L.node-1"><attr name="name"><string>_</string></attr></node>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="KillUselessConstant.L.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Const</string></attr>
            <relend target="KillUselessConstant.L.v" startorder="0"/>
            <relend target="KillUselessConstant.L.node-1" startorder="1"/>
          </rel>
        </Graph>
        <GraphCondition>
          <RuleGraph>
            <Graph id="KillUselessConstant.N1" hypergraph="true" edgemode="undirected">
              <node id="KillUselessConstant.N1.v"/>
              <rel>
                <attr name="label"><string>Output</string></attr>
                <relend target="KillUselessConstant.N1.v" startorder="0"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="KillUselessConstant.L.v" to="KillUselessConstant.N1.v"/>
          </Mapping>
        </GraphCondition>
        <GraphCondition>
          <RuleGraph>
            <Graph id="KillUselessConstant.N2" hypergraph="true" edgemode="undirected">
              <node id="KillUselessConstant.N2.node-2"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessConstant.N2.node-3"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessConstant.N2.v"/>
              <node id="KillUselessConstant.N2.node-4"><attr name="name"><string>_</string></attr></node>
              <rel>
                <attr name="label"><string>Function</string></attr>
                <relend target="KillUselessConstant.N2.node-2" startorder="0"/>
                <relend target="KillUselessConstant.N2.node-3" startorder="1"/>
                <relend target="KillUselessConstant.N2.v" startorder="2"/>
                <relend target="KillUselessConstant.N2.node-4" startorder="3"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="KillUselessConstant.L.v" to="KillUselessConstant.N2.v"/>
          </Mapping>
        </GraphCondition>
        <GraphCondition>
          <RuleGraph>
            <Graph id="KillUselessConstant.N3" hypergraph="true" edgemode="undirected">
              <node id="KillUselessConstant.N3.node-5"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessConstant.N3.node-6"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessConstant.N3.node-7"><attr name="name"><string>_</string></attr></node>
              <node id="KillUselessConstant.N3.v"/>
              <rel>
                <attr name="label"><string>Function</string></attr>
                <relend target="KillUselessConstant.N3.node-5" startorder="0"/>
                <relend target="KillUselessConstant.N3.node-6" startorder="1"/>
                <relend target="KillUselessConstant.N3.node-7" startorder="2"/>
                <relend target="KillUselessConstant.N3.v" startorder="3"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="KillUselessConstant.L.v" to="KillUselessConstant.N3.v"/>
          </Mapping>
        </GraphCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="KillUselessConstant.R" hypergraph="true" edgemode="undirected">
          <node id="KillUselessConstant.R.v"/>
          <node id="KillUselessConstant.R.node-1"><attr name="name"><string>_</string></attr></node>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="KillUselessConstant.L.v" to="KillUselessConstant.R.v"/>
      <MapElem from="KillUselessConstant.L.node-1" to="KillUselessConstant.R.node-1"/>
    </Mapping>
  </Rule>
  <Rule id="KillAlias">
    <attr name="level"><int>2</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="KillAlias.L" hypergraph="true" edgemode="undirected">
          <node id="KillAlias.L.v"/>
          <node id="KillAlias.L.node-1"><attr name="name"><string>_</string></attr></node>
          <rel>
            <attr name="label"><string>Value</string></attr>
            <relend target="KillAlias.L.v" startorder="0"/>
          </rel>
          <rel>
            <attr name="label"><string>Alias</string></attr>
            <relend target="KillAlias.L.v" startorder="0"/>
            <relend target="KillAlias.L.node-1" startorder="1"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="KillAlias.R" hypergraph="true" edgemode="undirected">
          <node id="KillAlias.R.v"/>
          <node id="KillAlias.R.node-1"><attr name="name"><string>_</string></attr></node>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="KillAlias.L.v" to="KillAlias.R.v"/>
      <MapElem from="KillAlias.L.node-1" to="KillAlias.R.node-1"/>
    </Mapping>
  </Rule>
</GTS>
