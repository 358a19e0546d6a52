// swift-tools-version: 6.2
import PackageDescription

/// The folders of `Sources`, from the bottom up. A target uses only its own layer and those below.
enum Layer: String {
  case core = "Core"
  case bridges = "Bridges"
  case library = "Library"
  case features = "Features"
  case app = "App"
}

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

func swift(_ name: String, in layer: Layer, uses: [Target.Dependency], links: [String] = [])
  -> Target
{
  .target(
    name: name, dependencies: uses, path: "Sources/\(layer.rawValue)/\(name)",
    swiftSettings: strict,
    linkerSettings: links.map { .linkedLibrary($0) })
}

/// A target of arithmetic, which is optimized even for debugging: it would be fifty times slower.
func numeric(_ name: String, in layer: Layer, uses: [Target.Dependency]) -> Target {
  let target = swift(name, in: layer, uses: uses)
  target.swiftSettings = strict + [.unsafeFlags(["-O"])]
  return target
}

func program(_ name: String, path: String, uses: [Target.Dependency], exclude: [String] = [])
  -> Target
{
  .executableTarget(
    name: name, dependencies: uses, path: path, exclude: exclude, swiftSettings: strict)
}

func c(_ name: String, uses: [Target.Dependency] = [], links: [String] = []) -> Target {
  .target(
    name: name, dependencies: uses, path: "Sources/C/\(name)",
    cSettings: [.enableWarning("all"), .enableWarning("extra"), .treatAllWarnings(as: .error)],
    linkerSettings: links.map { .linkedLibrary($0) })
}

func system(_ name: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: name, path: "Sources/C/\(name)", pkgConfig: pkgConfig)
}

func tests(_ name: String, uses: [Target.Dependency], exclude: [String] = []) -> Target {
  .testTarget(name: name, dependencies: uses, exclude: exclude, swiftSettings: strict)
}

/// The checks of Salon's own parsers. They are part of the tests, and under `make fuzz` of a program.
let parserChecks: [Target] = {
  let (name, path) = ("ParserChecks", "Tests/Fuzz/Checks")
  let uses: [Target.Dependency] = [
    "CodecBridge", "DecoderProtocol", "Decoding", "Exchange", "GalleryModel", "Importing",
    "PixelGeometry", "Posix",
  ]
  guard Context.environment["SALON_FUZZ"] != nil else {
    return [
      .testTarget(name: name, dependencies: uses, path: path, swiftSettings: strict),
      tests("ParserTests", uses: ["ParserChecks", "TestSupport"]),
    ]
  }
  return [
    .target(name: name, dependencies: uses, path: path, swiftSettings: strict),
    .executableTarget(
      name: "salon-fuzz", dependencies: ["ParserChecks", "Posix"], path: "Tests/Fuzz/Driver",
      // gold stops with an internal error on libFuzzer.
      linkerSettings: [.unsafeFlags(["-use-ld=lld"])]),
  ]
}()

let package = Package(
  name: "Salon",
  products: [
    .library(name: "DragDrop", targets: ["DragDrop"]),
    .executable(name: "salon", targets: ["Salon"]),
    .executable(name: "salon-decoder", targets: ["SalonDecoder"]),
    .executable(name: "salon-video", targets: ["SalonVideo"]),

    .executable(name: "salon-model", targets: ["SalonModel"]),
    .executable(name: "salon-lettering", targets: ["SalonLettering"]),
  ],
  targets: [
    // DragDrop imports nothing that would bring in libm, which the standard library's `sqrt` needs.
    swift("DragDrop", in: .core, uses: [], links: ["m"]),
    swift("FlowLayout", in: .core, uses: ["DragDrop"]),
    numeric("JPEGSkimming", in: .core, uses: []),
    numeric("Likeness", in: .core, uses: []),
    swift("PixelGeometry", in: .core, uses: []),
    swift("Scheduling", in: .core, uses: []),
    swift("Texts", in: .core, uses: []),

    swift(
      "CodecBridge", in: .bridges,
      uses: [
        "CAvif", "CDecoderShim", "CExiv", "CHeif", "CJxl", "CLinux", "CRaw", "CVips", "CZlib",
        "GLibBridge", "JPEGSkimming", "PixelGeometry", "Posix", "Texts",
      ]),
    swift("VideoBridge", in: .bridges, uses: ["CFFmpeg", "CodecBridge", "PixelGeometry"]),
    swift(
      "ArchiveBridge", in: .bridges,
      uses: ["CArchive", "GLibBridge", "Localization", "Posix", "Texts"]),
    swift(
      "CairoBridge", in: .bridges, uses: ["CCairo", "DragDrop", "Localization", "Posix", "Texts"]),
    swift(
      "GLibBridge", in: .bridges, uses: ["CGio", "Localization", "Posix", "Scheduling", "Texts"]),
    swift(
      "GtkBridge", in: .bridges,
      uses: [
        "CGtkShim", "DragDrop", "GLibBridge", "Localization", "PixelGeometry", "Posix",
        "Scheduling",
      ]),
    swift("Hashing", in: .bridges, uses: ["CCrypto", "Posix"]),
    swift(
      "HTTPBridge", in: .bridges, uses: ["CGio", "CSoup", "GLibBridge", "Scheduling", "Texts"]),
    swift("JanssonBridge", in: .bridges, uses: ["CJansson"]),
    swift("Localization", in: .bridges, uses: ["CLinux", "Texts"]),
    swift("Posix", in: .bridges, uses: ["CLinux", "Localization", "Texts"]),
    numeric("BLASBridge", in: .bridges, uses: ["CBLAS", "Posix"]),
    swift("SandboxBridge", in: .bridges, uses: ["CSandbox", "Posix"]),
    swift("SentencePieceBridge", in: .bridges, uses: ["CSentencePiece"]),
    swift("TesseractBridge", in: .bridges, uses: ["CTesseract"]),

    swift("SQLiteBridge", in: .bridges, uses: ["CSQLite", "Posix"]),
    swift("XMLBridge", in: .bridges, uses: ["CLibXML", "Texts"]),

    swift(
      "DecoderProtocol", in: .library,
      uses: [
        "GLibBridge", "GalleryModel", "Likeness", "Localization", "PixelGeometry", "Posix", "Texts",
      ]),
    swift(
      "Decoding", in: .library,
      uses: [
        "ArchiveBridge", "CodecBridge", "DecoderProtocol", "GLibBridge", "GalleryModel", "Likeness",
        "Localization", "PixelGeometry", "Posix", "SandboxBridge", "Texts",
      ]),
    swift(
      "Exchange", in: .library,
      uses: [
        "ArchiveBridge", "Boards", "CairoBridge", "DecoderProtocol", "DragDrop", "FlowLayout",
        "GLibBridge",
        "GalleryModel", "GalleryStore", "Hashing", "Imaging", "Importing", "JanssonBridge",
        "Localization", "PixelGeometry", "Posix", "SQLiteBridge", "SalonData", "Scheduling",
        "Texts", "XMLBridge",
      ]),
    numeric(
      "Boards", in: .library,
      uses: ["DragDrop", "FlowLayout", "GalleryModel", "GalleryStore", "Texts"]),
    swift("GalleryModel", in: .library, uses: ["PixelGeometry"]),
    swift(
      "GalleryStore", in: .library,
      uses: [
        "GLibBridge", "GalleryModel", "Hashing", "Localization", "PixelGeometry", "Posix",
        "SQLiteBridge", "Scheduling", "Texts",
      ]),
    swift(
      "Imaging", in: .library,
      uses: [
        "DecoderProtocol", "GLibBridge", "GalleryModel", "Likeness", "Localization",
        "PixelGeometry", "Posix", "Scheduling",
      ]),
    numeric(
      "Analysis", in: .library,
      uses: [
        "DecoderProtocol", "GLibBridge", "GalleryModel", "GalleryStore", "Hashing", "Imaging",
        "Importing", "Likeness", "Localization", "Posix", "SQLiteBridge", "Scheduling", "Texts",
      ]),

    numeric(
      "Inference", in: .library,
      uses: [
        "BLASBridge", "DecoderProtocol", "GLibBridge", "GalleryModel", "Likeness", "Localization",
        "Posix", "SandboxBridge", "SentencePieceBridge",
      ]),
    swift(
      "Importing", in: .library,
      uses: [
        "ArchiveBridge", "DecoderProtocol", "GLibBridge", "GalleryModel", "GalleryStore",
        "HTTPBridge", "Hashing", "Imaging", "Likeness", "Localization", "Posix", "Scheduling",
        "Texts", "XMLBridge",
      ]),

    swift(
      "Messages", in: .features,
      uses: [
        "Analysis",
        "DecoderProtocol", "Exchange", "GLibBridge", "GalleryModel", "GalleryStore", "Importing",
        "Localization", "Posix", "SQLiteBridge", "Texts",
      ]),
    swift(
      "GalleryFeatures", in: .features,
      uses: [
        "Analysis", "Boards", "DecoderProtocol", "Likeness",
        "DragDrop", "Exchange", "FlowLayout", "GLibBridge", "GalleryModel", "GalleryStore",
        "Hashing", "Imaging", "Importing", "Localization", "Messages", "PixelGeometry", "Posix",
        "Scheduling", "Texts",
      ]),

    swift(
      "SalonCLI", in: .app,
      uses: [
        "Analysis", "Boards", "DecoderProtocol",
        "Exchange", "GLibBridge", "GalleryModel", "GalleryStore", "Imaging", "Importing",
        "Localization", "Messages", "PixelGeometry", "Posix", "Scheduling", "Texts",
      ]),
    swift(
      "SalonUI", in: .app,
      uses: [
        "Analysis", "Boards", "Likeness",
        "DecoderProtocol", "DragDrop", "Exchange", "FlowLayout", "GLibBridge", "GalleryFeatures",
        "GalleryModel", "GalleryStore", "GtkBridge", "Hashing", "Imaging", "Importing",
        "Localization", "Messages", "PixelGeometry", "Posix", "SalonData", "Scheduling", "Texts",
      ]),
    program(
      "Salon", path: "Sources/App/Salon",
      uses: ["GalleryStore", "Localization", "Posix", "SalonCLI", "SalonUI"]),
    program(
      "SalonDecoder", path: "Sources/App/SalonDecoder", uses: ["Decoding"]),
    program(
      "SalonVideo", path: "Sources/App/SalonVideo",
      uses: ["CodecBridge", "DecoderProtocol", "Decoding", "GalleryModel", "VideoBridge"]),

    program("SalonModel", path: "Sources/App/SalonModel", uses: ["Inference"]),
    program(
      "SalonLettering", path: "Sources/App/SalonLettering",
      uses: ["DecoderProtocol", "Decoding", "GalleryModel", "Posix", "TesseractBridge"]),

    .target(
      name: "SalonData", path: "Data",
      exclude: ["desktop", "flatpak", "icons", "manual", "packaging", "translations"],
      resources: [
        .embedInCode("style.css"), .embedInCode("web-page.css"), .embedInCode("web-page.js"),
      ]),

    program(
      "salon-bench", path: "Tests/Benchmarks",
      uses: [
        "Analysis", "Likeness", "CodecBridge", "DragDrop", "FlowLayout", "GalleryFeatures",
        "GalleryModel", "GalleryStore",
        "Imaging", "Localization", "Posix", "SQLiteBridge",
      ], exclude: ["Desktop"]),
    program(
      "salon-worker", path: "Tests/Worker",
      uses: [
        "DragDrop", "Exchange", "GalleryFeatures", "GalleryModel", "GalleryStore", "Imaging",
        "Importing", "Localization", "PixelGeometry", "Posix",
      ]),
    program("salon-peer", path: "Tests/Peer", uses: ["CGtk"]),
    tests("TestSupport", uses: ["DragDrop", "Posix", "SQLiteBridge", "Texts"]),
    tests("ArchitectureTests", uses: ["TestSupport"]),
    tests("DragDropTests", uses: ["DragDrop", "FlowLayout", "TestSupport"]),
    tests("FlowLayoutTests", uses: ["DragDrop", "FlowLayout", "TestSupport"]),
    tests("SkimmingTests", uses: ["CodecBridge", "Posix", "TestSupport"]),
    tests("BoardsTests", uses: ["Boards", "DragDrop", "GalleryModel", "TestSupport"]),
    tests("GalleryModelTests", uses: ["GalleryModel", "TestSupport", "Texts"]),
    tests(
      "GalleryStoreTests",
      uses: ["GalleryModel", "GalleryStore", "Hashing", "Posix", "TestSupport"]),
    tests(
      "ImagingTests",
      uses: [
        "DecoderProtocol", "GalleryModel", "Imaging", "Localization", "Messages", "Posix",
        "Scheduling", "TestSupport",
      ],
      exclude: ["Fixtures"]),
    tests(
      "ImportingTests",
      uses: [
        "Exchange", "GLibBridge", "GalleryModel", "GalleryStore", "Hashing", "Imaging", "Importing",
        "Localization", "Posix", "TestSupport", "Texts",
      ], exclude: ["Captures"]),
    tests(
      "GalleryFeaturesTests",
      uses: [
        "Analysis", "Boards",
        "DragDrop", "Exchange", "GalleryFeatures", "GalleryModel", "GalleryStore", "Hashing",
        "Imaging", "Importing", "Localization", "Posix", "Scheduling", "TestSupport", "Texts",
      ]),
    tests(
      "AnalysisTests",
      uses: [
        "Analysis", "DecoderProtocol", "GalleryModel", "GalleryStore", "Hashing", "Importing",
        "Likeness", "Localization", "Messages", "Posix", "TestSupport",
      ]),

    tests(
      "SalonCLITests",
      uses: ["Exchange", "GalleryModel", "Hashing", "Posix", "Scheduling", "TestSupport"],
      exclude: ["Fixtures"]),
    tests(
      "ReliabilityTests",
      uses: [
        "GalleryModel", "GalleryStore", "Hashing", "Posix", "SQLiteBridge", "TestSupport", "Texts",
      ],
      exclude: ["Fixtures", "fault-injector.c"]),
    tests(
      "EndToEnd",
      uses: [
        "CGio", "DragDrop", "GLibBridge", "GalleryStore", "Hashing", "Posix", "SQLiteBridge",
        "TestSupport", "Texts",
      ]),

    c("CDecoderShim", links: ["jpeg"]),
    c("CSandbox", uses: ["CSeccomp"]),
    c("CSentencePiece", links: ["sentencepiece"]),
    c("CGtkShim", uses: ["CGtk", "CGtkPrint"], links: ["X11", "xcb", "dispatch"]),

    system("CArchive", pkgConfig: "libarchive"),
    system("CBLAS", pkgConfig: "openblas"),

    system("CCairo", pkgConfig: "pangocairo"),
    system("CAvif", pkgConfig: "libavif"),
    system("CExiv", pkgConfig: "gexiv2"),
    system("CFFmpeg", pkgConfig: "libavformat"),
    system("CJxl", pkgConfig: "libjxl"),
    // LibRaw's pkg-config file asks for OpenMP, which SwiftPM refuses.
    system("CRaw"),
    system("CZlib"),
    system("CHeif", pkgConfig: "libheif"),
    system("CGio", pkgConfig: "gio-unix-2.0"),
    system("CGtk", pkgConfig: "libadwaita-1"),
    system("CGtkPrint", pkgConfig: "gtk4-unix-print"),
    system("CJansson", pkgConfig: "jansson"),
    system("CLibXML", pkgConfig: "libxml-2.0"),
    system("CLinux"),
    system("CCrypto", pkgConfig: "libcrypto"),
    system("CSeccomp", pkgConfig: "libseccomp"),
    system("CSoup", pkgConfig: "libsoup-3.0"),
    system("CSQLite", pkgConfig: "sqlite3"),
    system("CTesseract"),

    system("CVips", pkgConfig: "vips"),
  ] + parserChecks,
  cLanguageStandard: .gnu2x,
  cxxLanguageStandard: .cxx17
)
