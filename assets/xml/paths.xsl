<?xml version="1.0" encoding="UTF-8"?>
<!-- Each entity's path. It keeps a point on going into a new square, whose side is the parameter "least" in metres, and always the last. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>
  <xsl:param name="least" select="5"/>
  <xsl:key name="moves" match="Update" use="@id"/>

  <xsl:template match="/">
    <Paths mission="{Simulation/Start/@mission}">
      <xsl:for-each select="Simulation/Event/Creation">
        <Path id="{@id}" name="{@name}" side="{@side}">
          <xsl:variable name="id" select="@id"/>
          <xsl:for-each select="key('moves', $id)">
            <xsl:variable name="before" select="../preceding-sibling::Event[Update/@id = $id][1]/Update"/>
            <xsl:if test="position() = 1 or position() = last() or floor(@x div $least) != floor($before/@x div $least) or floor(@y div $least) != floor($before/@y div $least)">
              <Point time="{../@time}" x="{@x}" y="{@y}" z="{@z}"/>
            </xsl:if>
          </xsl:for-each>
        </Path>
      </xsl:for-each>
    </Paths>
  </xsl:template>
</xsl:stylesheet>
