import Foundation
import SystemSupport
import TestSupport
import Testing

/// SwiftPM lets a target import whatever its dependencies depend on, so the arrows are kept here.
struct ImportArrowTests {
  static let standard: Set = ["Glibc", "Dispatch", "Synchronization", "FoundationEssentials"]
  static let pure: Set = ["DragDrop", "FlowLayout", "GalleryModel"]
  static let library: Set = [
    "GalleryModel", "GalleryStore", "Imaging", "Importing", "SystemSupport",
  ]
  static let arrows: [String: Set<String>] = [
    "DragDrop": [],
    "FlowLayout": ["DragDrop"],
    "GalleryModel": [],
    "SystemSupport": ["CGio", "CLinux", "CNettle"],
    "GalleryStore": ["GalleryModel", "SystemSupport", "CGio", "CLinux", "CSQLite"],
    "DecoderProtocol": ["GalleryModel", "SystemSupport", "CDescriptorPassing"],
    "SalonDecoder": [
      "DecoderProtocol", "GalleryModel", "SystemSupport", "CAvif", "CDecoderShim", "CHeif", "CVips",
    ],
    "Imaging": ["DecoderProtocol", "GalleryModel", "SystemSupport"],
    "Importing": library.union(["DecoderProtocol", "CGio", "CLibXML", "CSoup"]),
    "GalleryFeatures": library.union(["Exchange", "DecoderProtocol", "DragDrop", "FlowLayout"]),
    "GtkBridge": ["DragDrop", "SystemSupport", "CGtkShim"],
    "SalonUI": library.union([
      "Exchange",
      "DragDrop", "FlowLayout", "GalleryFeatures", "GtkBridge", "SalonData",
    ]),
    "SalonCLI": library.union(["Exchange", "CGio"]),
    "Exchange": library.union([
      "DecoderProtocol", "DragDrop", "FlowLayout", "SalonData", "CArchive", "CCairo", "CJansson",
      "CLibXML",
    ]),
    "Salon": ["SalonCLI", "SalonUI", "SystemSupport"],
  ]

  func sources(of target: String) throws -> [(path: String, text: String)] {
    let folder = Project.root.appending("Sources/\(target)").description
    return try FileManager.default.subpathsOfDirectory(atPath: folder).filter {
      $0.hasSuffix(".swift")
    }
    .map { ($0, try String(contentsOfFile: "\(folder)/\($0)", encoding: .utf8)) }
  }

  @Test func everySwiftTargetHasItsArrows() throws {
    let targets = try FileSystem.entries(of: Project.root.appending("Sources")).map(\.name)
    #expect(try Set(targets.filter { try !sources(of: $0).isEmpty }) == Set(Self.arrows.keys))
  }

  @Test(arguments: arrows.keys.sorted())
  func importsFollowTheArrows(target: String) throws {
    let allowed = Self.arrows[target, default: []].union(
      Self.pure.contains(target) ? [] : Self.standard)
    for file in try sources(of: target) {
      let imported = Set(file.text.matches(of: /(?m)^(?:@?\w+ )*import (\w+)/).map { String($0.1) })
      #expect(imported.subtracting(allowed).isEmpty, "in \(file.path)")
    }
  }

  @Test(arguments: arrows.keys.filter { $0 != "DragDrop" }.sorted())
  func onlyDragDropIsPublic(target: String) throws {
    for file in try sources(of: target) {
      #expect(!file.text.contains(/(?m)^\s*(public|open)\s/), "in \(file.path)")
    }
  }

  @Test func theWindowLinksNoCodecLibrary() async throws {
    let linked = try await Program.succeed("ldd", [Project.program("salon").description]).output
    #expect(linked.contains("libgtk-4"))
    #expect(["libvips", "libheif", "libavif"].filter(linked.contains).isEmpty)
  }
}
