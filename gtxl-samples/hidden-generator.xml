<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE GTS SYSTEM "ruleprobe-gtxl.dtd">
<!-- The generating rules of grammars/hidden/hidden.rules, in plain GTXL with no levels.
     On the command line, hidden-translator.xml follows this file. -->
<GTS id="generator">
  <Initial>
    <Graph hypergraph="true" edgemode="undirected">
      <node id="x"/>
      <rel><attr name="label"><string>S</string></attr><relend target="x"/></rel>
      <rel><attr name="label"><string>Lock</string></attr><relend target="x"/></rel>
    </Graph>
  </Initial>
  <Rule id="g1">
    <LHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="g1L"/>
        <rel><attr name="label"><string>S</string></attr><relend target="g1L"/></rel>
      </Graph>
    </RuleGraph></LHS>
    <RHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="g1R"/>
        <rel><attr name="label"><string>A</string></attr><relend target="g1R"/></rel>
      </Graph>
    </RuleGraph></RHS>
    <Mapping><MapElem from="g1L" to="g1R"/></Mapping>
  </Rule>
  <Rule id="g2">
    <LHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="g2L"/>
        <rel><attr name="label"><string>A</string></attr><relend target="g2L"/></rel>
      </Graph>
    </RuleGraph></LHS>
    <RHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="g2R"/>
        <rel><attr name="label"><string>B</string></attr><relend target="g2R"/></rel>
      </Graph>
    </RuleGraph></RHS>
    <Mapping><MapElem from="g2L" to="g2R"/></Mapping>
  </Rule>
  <Rule id="g3">
    <LHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="g3L"/>
        <rel><attr name="label"><string>S</string></attr><relend target="g3L"/></rel>
      </Graph>
      <GraphCondition>
        <RuleGraph>
          <Graph hypergraph="true" edgemode="undirected">
            <node id="g3N"/>
            <rel><attr name="label"><string>Lock</string></attr><relend target="g3N"/></rel>
          </Graph>
        </RuleGraph>
        <Mapping><MapElem from="g3L" to="g3N"/></Mapping>
      </GraphCondition>
    </RuleGraph></LHS>
    <RHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="g3R"/>
        <rel><attr name="label"><string>B</string></attr><relend target="g3R"/></rel>
      </Graph>
    </RuleGraph></RHS>
    <Mapping><MapElem from="g3L" to="g3R"/></Mapping>
  </Rule>
</GTS>
