<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fragplay-bundle">
    <comment>fragplay shader bundle</comment>
    <icon name="fragplay"/>
    <glob pattern="*.fplay"/>
    <magic><match type="string" offset="0" value="FPLY"/></magic>
  </mime-type>
  <mime-type type="text/x-glsl">
    <comment>GLSL shader</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.frag"/>
    <glob pattern="*.glsl"/>
  </mime-type>
  <!-- F# has this extension too, so an ISF file is told by its header. -->
  <mime-type type="text/x-isf">
    <comment>ISF shader</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.fs"/>
    <magic>
      <match type="string" offset="0:512" value="/*">
        <match type="string" offset="0:2048" value="&quot;ISFVSN&quot;"/>
        <match type="string" offset="0:2048" value="&quot;INPUTS&quot;"/>
        <match type="string" offset="0:2048" value="&quot;CATEGORIES&quot;"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-kodelife-project">
    <comment>KodeLife project</comment>
    <glob pattern="*.klproj"/>
  </mime-type>
</mime-info>
