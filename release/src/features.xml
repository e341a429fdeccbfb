<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="quadrille-@version@">
  <feature name="quadrille" version="@version@" description="Bayesian inverse problems">
    <bundle>mvn:dev.quadrille/framework-api/@version@</bundle>
@bundles@  </feature>
  <feature name="quadrille-shell" version="@version@" description="Quadrille's commands in the console">
    <feature>quadrille</feature>
    <feature>shell</feature>
    <bundle>mvn:dev.quadrille/plugin-shell/@version@</bundle>
  </feature>
</features>
