<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.salon.Gallery</id>
  <!-- No licence has been chosen yet, and none is granted, for this file or for Salon. -->
  <metadata_license>LicenseRef-proprietary</metadata_license>
  <project_license>LicenseRef-proprietary</project_license>
  <name>Salon</name>
  <summary>Collect pictures and put them in order by hand</summary>
  <summary xml:lang="es">Reúna imágenes y ordénelas a mano</summary>
  <description>
    <p>
      Drag pictures in from a browser or a file manager, drag them about while the grid makes room,
      drag them out to other applications, and drop what you don’t want on the trash. Salon keeps
      its own copies, and saves after every change.
    </p>
    <p>A gallery can be exported as a numbered folder, a PDF, a web page or a mood board.</p>
  </description>
  <launchable type="desktop-id">app.salon.Gallery.desktop</launchable>
  <provides>
    <binary>salon</binary>
    <mediatype>application/x-salon-gallery</mediatype>
  </provides>
  <translation type="gettext">salon</translation>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
