// swift-tools-version: 6.2
import PackageDescription

func swift(_ name: String, uses dependencies: [Target.Dependency] = [], links: [String] = [])
  -> Target
{
  .target(
    name: name, dependencies: dependencies, swiftSettings: [.treatAllWarnings(as: .error)],
    linkerSettings: links.map { .linkedLibrary($0) })
}

func program(_ name: String, uses dependencies: [Target.Dependency]) -> Target {
  .executableTarget(
    name: name, dependencies: dependencies, swiftSettings: [.treatAllWarnings(as: .error)])
}

func c(_ name: String, uses dependencies: [Target.Dependency] = [], links: [String] = []) -> Target
{
  .target(
    name: name, dependencies: dependencies,
    cSettings: [.enableWarning("all"), .enableWarning("extra"), .treatAllWarnings(as: .error)],
    linkerSettings: links.map { .linkedLibrary($0) })
}

func tests(_ name: String, uses dependencies: [Target.Dependency], exclude: [String] = []) -> Target
{
  .testTarget(
    name: name, dependencies: dependencies, exclude: exclude,
    swiftSettings: [.treatAllWarnings(as: .error)])
}

let package: Package = Package(
  name: "Salon",
  products: [
    .library(name: "DragDrop", targets: ["DragDrop"]),
    .executable(name: "salon", targets: ["Salon"]),
    .executable(name: "salon-decoder", targets: ["SalonDecoder"]),
  ],
  targets: [
    // It imports nothing that would bring in libm, which the standard library's `sqrt` needs.
    swift("DragDrop", links: ["m"]),
    swift("FlowLayout", uses: ["DragDrop"]),
    swift("SystemSupport", uses: ["CGio", "CLinux", "CNettle"]),
    swift("GalleryModel"),
    swift("GalleryStore", uses: ["GalleryModel", "SystemSupport", "CGio", "CLinux", "CSQLite"]),
    swift("DecoderProtocol", uses: ["GalleryModel", "SystemSupport", "CDescriptorPassing"]),
    swift("Imaging", uses: ["DecoderProtocol", "GalleryModel", "SystemSupport"]),
    swift(
      "Importing",
      uses: [
        "DecoderProtocol", "GalleryModel", "GalleryStore", "Imaging", "SystemSupport", "CGio",
        "CLibXML", "CSoup",
      ]),
    swift(
      "Exchange",
      uses: [
        "DecoderProtocol", "DragDrop", "FlowLayout", "GalleryModel", "GalleryStore", "Imaging",
        "Importing", "SalonData", "SystemSupport", "CArchive", "CCairo", "CJansson", "CLibXML",
      ]),
    swift(
      "SalonCLI",
      uses: [
        "Exchange", "GalleryModel", "GalleryStore", "Imaging", "Importing", "SystemSupport", "CGio",
      ]),
    swift(
      "GalleryFeatures",
      uses: [
        "Exchange",
        "DecoderProtocol", "DragDrop", "FlowLayout", "GalleryModel", "GalleryStore", "Imaging",
        "Importing", "SystemSupport",
      ]),
    swift("GtkBridge", uses: ["DragDrop", "SystemSupport", "CGtkShim"]),
    .target(
      name: "SalonData", path: "Data", exclude: ["desktop", "icons", "packaging", "translations"],
      resources: [.embedInCode("style.css"), .embedInCode("gallery.html")]),
    swift(
      "SalonUI",
      uses: [
        "Exchange",
        "DragDrop", "FlowLayout", "GalleryFeatures", "GalleryModel", "GalleryStore", "GtkBridge",
        "Imaging", "Importing", "SalonData", "SystemSupport",
      ]),
    program("Salon", uses: ["SalonCLI", "SalonUI", "SystemSupport"]),
    program(
      "SalonDecoder",
      uses: [
        "DecoderProtocol", "GalleryModel", "SystemSupport", "CAvif", "CDecoderShim", "CHeif",
        "CVips",
      ]),

    .executableTarget(
      name: "salon-bench",
      dependencies: [
        "DragDrop", "FlowLayout", "GalleryModel", "GalleryStore", "SystemSupport",
        "GalleryFeatures", "Imaging", "CDecoderShim",
      ],
      path: "Tests/Benchmarks", exclude: ["Desktop"],
      swiftSettings: [.treatAllWarnings(as: .error)]),
    .executableTarget(
      name: "salon-worker",
      dependencies: [
        "Exchange", "GalleryFeatures", "GalleryModel", "GalleryStore", "Imaging", "Importing",
        "SystemSupport",
      ],
      path: "Tests/Worker",
      swiftSettings: [.treatAllWarnings(as: .error)]),
    tests("TestSupport", uses: ["DragDrop", "SystemSupport"]),
    tests("ArchitectureTests", uses: ["TestSupport"]),
    tests("DragDropTests", uses: ["DragDrop", "FlowLayout", "TestSupport"]),
    tests("FlowLayoutTests", uses: ["FlowLayout", "TestSupport"]),
    tests("GalleryModelTests", uses: ["GalleryModel", "TestSupport"]),
    tests("GalleryStoreTests", uses: ["GalleryStore", "TestSupport"]),
    tests("ImagingTests", uses: ["Imaging", "TestSupport"], exclude: ["Fixtures"]),
    tests("ImportingTests", uses: ["Importing", "TestSupport"], exclude: ["Captures"]),
    tests("GalleryFeaturesTests", uses: ["GalleryFeatures", "TestSupport"]),
    tests("SalonCLITests", uses: ["Exchange", "TestSupport"], exclude: ["Fixtures"]),
    tests(
      "ReliabilityTests", uses: ["GalleryStore", "TestSupport"],
      exclude: ["Fixtures", "fault-injector.c"]),
    tests("EndToEnd", uses: ["CGio", "GalleryStore", "TestSupport"]),

    c("CDecoderShim", uses: ["CSeccomp"], links: ["jpeg"]),
    c("CDescriptorPassing"),
    c("CGtkShim", uses: ["CGtk", "CGtkPrint"], links: ["X11", "xcb", "dispatch"]),

    .systemLibrary(name: "CArchive", pkgConfig: "libarchive"),
    .systemLibrary(name: "CCairo", pkgConfig: "pangocairo"),
    .systemLibrary(name: "CAvif", pkgConfig: "libavif"),
    .systemLibrary(name: "CHeif", pkgConfig: "libheif"),
    .systemLibrary(name: "CGio", pkgConfig: "gio-2.0"),
    .systemLibrary(name: "CGtk", pkgConfig: "libadwaita-1"),
    .systemLibrary(name: "CGtkPrint", pkgConfig: "gtk4-unix-print"),
    .systemLibrary(name: "CJansson", pkgConfig: "jansson"),
    .systemLibrary(name: "CLibXML", pkgConfig: "libxml-2.0"),
    .systemLibrary(name: "CLinux"),
    .systemLibrary(name: "CNettle", pkgConfig: "nettle"),
    .systemLibrary(name: "CSeccomp", pkgConfig: "libseccomp"),
    .systemLibrary(name: "CSoup", pkgConfig: "libsoup-3.0"),
    .systemLibrary(name: "CSQLite", pkgConfig: "sqlite3"),
    .systemLibrary(name: "CVips", pkgConfig: "vips"),
  ],
  cLanguageStandard: .gnu2x
)
