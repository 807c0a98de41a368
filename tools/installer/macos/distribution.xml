<?xml version="1.0" encoding="utf-8"?>
<installer-gui-script minSpecVersion="2">
  <title>dicepress {version}</title>
  <options customize="never" require-scripts="false" hostArchitectures="{chip}"/>
  <!-- Only the user's own home folder, which needs no administrator. -->
  <domains enable_anywhere="false" enable_currentUserHome="true" enable_localSystem="false"/>
  <volume-check>
    <allowed-os-versions><os-version min="{oldest}"/></allowed-os-versions>
  </volume-check>
  <choices-outline><line choice="app"/></choices-outline>
  <choice id="app" title="dicepress" visible="false"><pkg-ref id="{identifier}"/></choice>
  <pkg-ref id="{identifier}" version="{version}" onConclusion="none">app.pkg</pkg-ref>
</installer-gui-script>
