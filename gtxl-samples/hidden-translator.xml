<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE GTS SYSTEM "ruleprobe-gtxl.dtd">
<!-- The translating rules of grammars/hidden/hidden.rules. They form a phase because this file
     follows hidden-generator.xml on the command line. -->
<GTS id="translator">
  <Rule id="t1">
    <LHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="t1L"/>
        <rel><attr name="label"><string>B</string></attr><relend target="t1L"/></rel>
      </Graph>
    </RuleGraph></LHS>
    <RHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="t1R"/>
        <rel><attr name="label"><string>C</string></attr><relend target="t1R"/></rel>
      </Graph>
    </RuleGraph></RHS>
    <Mapping><MapElem from="t1L" to="t1R"/></Mapping>
  </Rule>
  <Rule id="t2">
    <LHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="t2L"/>
        <rel><attr name="label"><string>Lock</string></attr><relend target="t2L"/></rel>
      </Graph>
    </RuleGraph></LHS>
    <RHS><RuleGraph>
      <Graph hypergraph="true" edgemode="undirected">
        <node id="t2R"/>
        <rel><attr name="label"><string>D</string></attr><relend target="t2R"/></rel>
      </Graph>
    </RuleGraph></RHS>
    <Mapping><MapElem from="t2L" to="t2R"/></Mapping>
  </Rule>
</GTS>
