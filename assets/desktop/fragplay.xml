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
</mime-info>
