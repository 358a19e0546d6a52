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
    <p xml:lang="es">
      Arrastre imágenes desde un navegador o un gestor de archivos, muévalas mientras la cuadrícula
      les hace sitio, llévelas a otras aplicaciones y suelte en la papelera lo que no quiera. Salon
      guarda sus propias copias, y guarda tras cada cambio.
    </p>
    <ul>
      <li>Choose with stars, flags and tags, and compare pictures side by side.</li>
      <li xml:lang="es">Elija con estrellas, banderas y etiquetas, y compare imágenes una junto a otra.</li>
      <li>Find a picture by its subject, its colours or its likeness to another, all offline.</li>
      <li xml:lang="es">Encuentre una imagen por su tema, sus colores o su parecido con otra, sin conexión.</li>
      <li>Place references freely on a board, and keep it beside your painting program.</li>
      <li xml:lang="es">Coloque referencias libremente en un tablero, y téngalo junto a su programa de pintura.</li>
      <li>Present a gallery with captions and speaker’s notes.</li>
      <li xml:lang="es">Presente una galería con pies de foto y notas del orador.</li>
      <li>Export resized files, a PDF book, a web page or a mood board.</li>
      <li xml:lang="es">Exporte archivos redimensionados, un libro en PDF, una página web o un panel de inspiración.</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.salon.Gallery.desktop</launchable>
  <provides>
    <binary>salon</binary>
    <mediatype>application/x-salon-gallery</mediatype>
  </provides>
  <categories>
    <category>Graphics</category>
    <category>Photography</category>
  </categories>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <translation type="gettext">salon</translation>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
