<?xml version="1.0" encoding="UTF-8"?>
<!-- Each side's and each entity's summary, as XML with the names and the figures of "hotwash report". -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <xsl:key name="rounds" match="Fire" use="@id"/>
  <xsl:key name="bursts" match="Detonation" use="@id"/>
  <xsl:key name="grenades" match="Log[@type = 'launch' and @munition = 'grenade']" use="@entity"/>
  <xsl:key name="harm-by" match="Log[@type = 'casualty' or @type = 'damage']" use="@cause"/>
  <xsl:key name="harm-to" match="Log[@type = 'casualty']" use="@entity"/>
  <xsl:variable name="everyone" select="/Simulation/Event/Creation"/>

  <xsl:template match="/">
    <Summaries mission="{Simulation/Start/@mission}">
      <xsl:call-template name="side"><xsl:with-param name="name" select="'blue'"/></xsl:call-template>
      <xsl:call-template name="side"><xsl:with-param name="name" select="'red'"/></xsl:call-template>
      <xsl:call-template name="side"><xsl:with-param name="name" select="'civilian'"/></xsl:call-template>
      <xsl:for-each select="$everyone">
        <xsl:sort select="@id" data-type="number"/>
        <xsl:variable name="rounds" select="key('rounds', @id)"/>
        <xsl:variable name="harm" select="key('harm-by', $rounds/@event | key('bursts', @id)/@event)"/>
        <Entity id="{@id}" name="{@name}" side="{@side}" created="{../@time}" shots="{count($rounds)}"
          grenades="{count(key('grenades', @id))}" hits="{count($rounds[@hit = 'true'])}"
          mobility_kills="{count($harm[@health = 'wounded' or @kill = 'mobility'])}"
          operational_kills="{count($harm[@health = 'killed' or @kill = 'operational'])}"/>
      </xsl:for-each>
    </Summaries>
  </xsl:template>

  <xsl:template name="side">
    <xsl:param name="name"/>
    <xsl:variable name="own" select="$everyone[@side = $name]"/>
    <xsl:variable name="rounds" select="key('rounds', $own/@id)"/>
    <Side name="{$name}" strength="{count($own[@kind = 'person'])}"
      killed="{count($own[key('harm-to', @id)[last()]/@health = 'killed'])}"
      wounded="{count($own[key('harm-to', @id)[last()]/@health = 'wounded'])}"
      shots="{count($rounds)}" hits="{count($rounds[@hit = 'true'])}"/>
  </xsl:template>
</xsl:stylesheet>
