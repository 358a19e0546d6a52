<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-salon-gallery">
    <comment>Salon gallery</comment>
    <comment xml:lang="es">Galería de Salon</comment>
    <sub-class-of type="application/zip"/>
    <icon name="app.salon.Gallery"/>
    <glob pattern="*.salon"/>
  </mime-type>
</mime-info>
