<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tangent-character+json">
    <comment>Tangent character</comment>
    <sub-class-of type="application/json"/>
    <icon name="tangent-builder"/>
    <glob pattern="*.tangent.json" weight="60"/>
  </mime-type>
</mime-info>
