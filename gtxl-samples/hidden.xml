<?xml version="1.0" encoding="UTF-8"?>
<GTS>
  <attr name="phase"><attr name="level"><int>1</int></attr><attr name="ordered"><bool>false</bool></attr><attr name="partial"><bool>true</bool></attr><string>translate</string></attr>
  <Initial>
    <Graph id="start-1" hypergraph="true" edgemode="undirected">
      <node id="start-1.x"/>
      <rel>
        <attr name="label"><string>S</string></attr>
        <relend target="start-1.x" startorder="0"/>
      </rel>
      <rel>
        <attr name="label"><string>Lock</string></attr>
        <relend target="start-1.x" startorder="0"/>
      </rel>
    </Graph>
  </Initial>
  <Rule id="g1">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="g1.L" hypergraph="true" edgemode="undirected">
          <node id="g1.L.x"/>
          <rel>
            <attr name="label"><string>S</string></attr>
            <relend target="g1.L.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="g1.R" hypergraph="true" edgemode="undirected">
          <node id="g1.R.x"/>
          <rel>
            <attr name="label"><string>A</string></attr>
            <relend target="g1.R.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="g1.L.x" to="g1.R.x"/>
    </Mapping>
  </Rule>
  <Rule id="g2">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="g2.L" hypergraph="true" edgemode="undirected">
          <node id="g2.L.x"/>
          <rel>
            <attr name="label"><string>A</string></attr>
            <relend target="g2.L.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="g2.R" hypergraph="true" edgemode="undirected">
          <node id="g2.R.x"/>
          <rel>
            <attr name="label"><string>B</string></attr>
            <relend target="g2.R.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="g2.L.x" to="g2.R.x"/>
    </Mapping>
  </Rule>
  <Rule id="g3">
    <attr name="level"><int>0</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="g3.L" hypergraph="true" edgemode="undirected">
          <node id="g3.L.x"/>
          <rel>
            <attr name="label"><string>S</string></attr>
            <relend target="g3.L.x" startorder="0"/>
          </rel>
        </Graph>
        <GraphCondition>
          <RuleGraph>
            <Graph id="g3.N1" hypergraph="true" edgemode="undirected">
              <node id="g3.N1.x"/>
              <rel>
                <attr name="label"><string>Lock</string></attr>
                <relend target="g3.N1.x" startorder="0"/>
              </rel>
            </Graph>
          </RuleGraph>
          <Mapping>
            <MapElem from="g3.L.x" to="g3.N1.x"/>
          </Mapping>
        </GraphCondition>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="g3.R" hypergraph="true" edgemode="undirected">
          <node id="g3.R.x"/>
          <rel>
            <attr name="label"><string>B</string></attr>
            <relend target="g3.R.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="g3.L.x" to="g3.R.x"/>
    </Mapping>
  </Rule>
  <Rule id="t1">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="t1.L" hypergraph="true" edgemode="undirected">
          <node id="t1.L.x"/>
          <rel>
            <attr name="label"><string>B</string></attr>
            <relend target="t1.L.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="t1.R" hypergraph="true" edgemode="undirected">
          <node id="t1.R.x"/>
          <rel>
            <attr name="label"><string>C</string></attr>
            <relend target="t1.R.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="t1.L.x" to="t1.R.x"/>
    </Mapping>
  </Rule>
  <Rule id="t2">
    <attr name="level"><int>1</int></attr>
    <LHS>
      <RuleGraph>
        <Graph id="t2.L" hypergraph="true" edgemode="undirected">
          <node id="t2.L.x"/>
          <rel>
            <attr name="label"><string>Lock</string></attr>
            <relend target="t2.L.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </LHS>
    <RHS>
      <RuleGraph>
        <Graph id="t2.R" hypergraph="true" edgemode="undirected">
          <node id="t2.R.x"/>
          <rel>
            <attr name="label"><string>D</string></attr>
            <relend target="t2.R.x" startorder="0"/>
          </rel>
        </Graph>
      </RuleGraph>
    </RHS>
    <Mapping>
      <MapElem from="t2.L.x" to="t2.R.x"/>
    </Mapping>
  </Rule>
</GTS>
