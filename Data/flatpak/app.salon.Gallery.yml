id: app.salon.Gallery
# The Swift extension must exist for the runtime's freedesktop base, which here is 25.08.
runtime: org.gnome.Platform
runtime-version: '50'
sdk: org.gnome.Sdk
sdk-extensions:
  - org.freedesktop.Sdk.Extension.swift6
command: salon

finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  # X11 passes frames through shared memory.
  - --share=ipc
  # Downloads of dropped addresses and of the search model.
  - --share=network
  # GTK draws with the GPU.
  - --device=dri
  # The sound of videos.
  - --socket=pulseaudio

# Tools and manuals are removed by each module, so that Salon's own stay.
cleanup:
  - /include
  - /lib/cmake
  - /lib/pkgconfig
  - '*.a'
  - '*.la'

# The runtime has FFmpeg, libheif, libavif, libjxl, libarchive and libseccomp. Their H.264 and HEVC
# decoders are in its codecs-extra extension, which Flatpak installs with it.
# Versions are Debian 13's unless a reason is given. libvips, LibRaw and Exiv2 parse untrusted files,
# so they are later releases, for their security fixes.
modules:
  - name: jansson
    config-opts:
      - --disable-static
    sources:
      - type: archive
        url: https://github.com/akheron/jansson/archive/refs/tags/v2.14.tar.gz
        sha256: c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b
      - type: script
        dest-filename: autogen.sh
        commands:
          - autoreconf --force --install

  - name: openblas
    no-autogen: true
    make-args: &openblas-settings
      - PREFIX=/app
      - DYNAMIC_ARCH=1
      - ONLY_CBLAS=1
      - NO_STATIC=1
      # The default is the number of cores that the building machine has.
      - NUM_THREADS=64
    make-install-args: *openblas-settings
    build-options:
      # Without a target, the code that all kernels share would need the building machine's processor.
      arch:
        x86_64:
          make-args: [TARGET=PRESCOTT]
          make-install-args: [TARGET=PRESCOTT]
        aarch64:
          make-args: [TARGET=ARMV8]
          make-install-args: [TARGET=ARMV8]
    cleanup:
      - /bin
    sources:
      # GCC 15 may miscompile an AVX-512 SGEMM kernel of releases before 0.3.32.
      - type: archive
        url: https://github.com/OpenMathLib/OpenBLAS/archive/v0.3.34.tar.gz
        sha256: cd7e129868320cc2d033afa920e31202dfe0b8066a5b66661900ccc0f197dfed

  - name: sentencepiece
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DSPM_ENABLE_TCMALLOC=OFF
    cleanup:
      - /bin
      - /lib/libsentencepiece_train.*
    sources:
      # 0.2.0 builds with neither CMake 4 nor GCC 15.
      - type: archive
        url: https://github.com/google/sentencepiece/archive/refs/tags/v0.2.1.tar.gz
        sha256: c1a59e9259c9653ad0ade653dadff074cd31f0a6ff2a11316f67bee4189a8f1b

  - name: leptonica
    config-opts:
      - --disable-static
      - --disable-programs
      # Salon hands Tesseract pixels, never files.
      - --without-giflib
      - --without-libopenjpeg
      - --without-libwebp
      - --without-libwebpmux
    sources:
      - type: archive
        url: https://github.com/DanBloomberg/leptonica/releases/download/1.84.1/leptonica-1.84.1.tar.gz
        sha256: 2b3e1254b1cca381e77c819b59ca99774ff43530209b9aeb511e1d46588a64f6

  - name: tesseract
    config-opts:
      - --disable-static
      - --disable-doc
      - --disable-graphics
      # Salon reads each picture on one thread.
      - --disable-openmp
      - --without-archive
      - --without-curl
    post-install:
      - install -Dm644 -t /app/share/tessdata eng.traineddata
    cleanup:
      - /bin
    sources:
      - type: archive
        url: https://github.com/tesseract-ocr/tesseract/archive/refs/tags/5.5.0.tar.gz
        sha256: f2fb34ca035b6d087a42875a35a7a5c4155fa9979c6132365b1e5a28ebc3fc11
      - type: file
        url: https://github.com/tesseract-ocr/tessdata_fast/raw/4.1.0/eng.traineddata
        sha256: 7d4322bd2a7749724879683fc3912cb542f19906c83bcc1a52132556427170b2

  - name: exiv2
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DEXIV2_BUILD_EXIV2_COMMAND=OFF
      # For the metadata of CR3 files.
      - -DEXIV2_ENABLE_BMFF=ON
      # It would only read a user's own lens names.
      - -DEXIV2_ENABLE_INIH=OFF
    cleanup:
      - /share/man
    sources:
      - type: archive
        url: https://github.com/Exiv2/exiv2/archive/v0.28.8.tar.gz
        sha256: ea51b0609f58a9afa063b60daa1539948b62247721e154f4fff0ad3aec9f9756

  - name: gexiv2
    buildsystem: meson
    config-opts:
      - --libdir=lib
      - -Dintrospection=false
      - -Dpython3=false
      - -Dtools=false
      - -Dvapi=false
    sources:
      # The 0.16 series has another pkg-config name.
      - type: archive
        url: https://download.gnome.org/sources/gexiv2/0.14/gexiv2-0.14.3.tar.xz
        sha256: 21e64d2c56e9b333d44fef3f2a4b25653d922c419acd972fa96fab695217e2c8

  - name: libraw
    config-opts:
      - --disable-static
      - --disable-examples
      # Salon runs a decoder for every core.
      - --disable-openmp
    cleanup:
      # Salon links libraw_r.
      - /lib/libraw.*
      - /share/doc
    sources:
      - type: archive
        url: https://github.com/LibRaw/LibRaw/archive/0.22.2.tar.gz
        sha256: 627928088300ecde6ca91ffd202e189203f04ad61ad12f0fe9dc57b9a7a0fb3c
      - type: script
        dest-filename: autogen.sh
        commands:
          - autoreconf --force --install

  # libvips writes GIF only with this and cgif. Later series need Rust.
  - name: libimagequant
    sources:
      - type: archive
        url: https://github.com/ImageOptim/libimagequant/archive/refs/tags/2.18.0.tar.gz
        sha256: 790d2593a587f9a27cec6245ee7a212b34b0aa63cac6383e550eda01236be636

  - name: cgif
    buildsystem: meson
    config-opts:
      - --libdir=lib
      - -Dexamples=false
      - -Dtests=false
    sources:
      - type: archive
        url: https://github.com/dloebl/cgif/archive/refs/tags/v0.5.0.tar.gz
        sha256: d6cb312c7da2c6c9f310811aa3658120c0316ba130c48a012e7baf3698920fe9

  - name: libvips
    buildsystem: meson
    config-opts:
      - --libdir=lib
      - --buildtype=release
      - -Dcplusplus=false
      - -Dexamples=false
      - -Dintrospection=disabled
      - -Dmodules=disabled
      # Only what Salon calls, so that a missing library stops the build. Salon reads AVIF, HEIC,
      # JPEG XL and RAW without libvips.
      - -Dauto_features=disabled
      - -Dcgif=enabled
      - -Dexif=enabled
      - -Dhighway=enabled
      - -Dimagequant=enabled
      - -Djpeg=enabled
      - -Dlcms=enabled
      - -Dpng=enabled
      - -Drsvg=enabled
      - -Dtiff=enabled
      - -Dwebp=enabled
      - -Dzlib=enabled
    cleanup:
      - /bin
      - /share/man
    sources:
      - type: archive
        url: https://github.com/libvips/libvips/archive/refs/tags/v8.18.7.tar.gz
        sha256: 5024b4b36f20e722c267f4a9bfbdbbafb3b37d48d7125cf425c55bbf76cc9286

  - name: salon
    buildsystem: simple
    build-options:
      append-path: /usr/lib/sdk/swift6/bin
      prepend-ld-library-path: /usr/lib/sdk/swift6/lib
      # For LibRaw, SentencePiece and Tesseract, which Package.swift finds without pkg-config. Unlike
      # CPATH these name system headers, whose warnings do not become Salon's errors.
      env:
        C_INCLUDE_PATH: /app/include
        CPLUS_INCLUDE_PATH: /app/include
        LIBRARY_PATH: /app/lib
    build-commands:
      - make install PREFIX=/app
    sources:
      - type: dir
        path: ../..
        skip:
          - .build
          - .git
