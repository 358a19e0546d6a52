import Foundation
import TestSupport
import Testing

/// SwiftPM lets a target import whatever its dependencies depend on, so the layers are kept here.
struct LayerTests {
  struct SourceFile {
    let layer: String
    let target: String
    let path: String
    let text: String

    var imports: Set<String> {
      Set(text.matches(of: /(?m)^(?:@?\w+ )*import (\w+)/).map { String($0.1) })
    }
  }

  /// From the bottom up.
  static let layers = ["Core", "Bridges", "Library", "Features", "App"]
  static let folder = Project.root.appending("Sources")

  let files: [SourceFile]

  init() throws {
    files = try FileManager.default.subpathsOfDirectory(atPath: "\(Self.folder)")
      .filter { $0.hasSuffix(".swift") }
      .map { path in
        let parts = path.split(separator: "/").map(String.init)
        let text = try String(contentsOfFile: "\(Self.folder)/\(path)", encoding: .utf8)
        return SourceFile(layer: parts[0], target: parts[1], path: path, text: text)
      }
  }

  @Test func noTargetImportsFromALayerAboveIt() throws {
    #expect(Set(files.map(\.layer)) == Set(Self.layers))
    for file in files {
      let above = Self.layers.drop { $0 != file.layer }.dropFirst()
      let forbidden = Set(files.filter { above.contains($0.layer) }.map(\.target))
      #expect(file.imports.isDisjoint(with: forbidden), "in \(file.path)")
    }
  }

  /// `DragDrop` loops over Swift arrays through buffer pointers, which are not C's.
  @Test func onlyBridgesTouchC() throws {
    let modules = try FileManager.default.contentsOfDirectory(atPath: "\(Self.folder)/C")
    let pointer = /Unsafe\w*Pointer|OpaquePointer|Unmanaged|withUnsafe|withCString/
    for file in files where file.layer != "Bridges" {
      #expect(file.imports.isDisjoint(with: modules), "in \(file.path)")
      #expect(file.target == "DragDrop" || !file.text.contains(pointer), "in \(file.path)")
    }
  }

  @Test func onlyTheWindowImportsGtk() {
    #expect(Set(files.filter { $0.imports.contains("GtkBridge") }.map(\.target)) == ["SalonUI"])
  }

  @Test(arguments: ["DragDrop", "GalleryModel", "PixelGeometry"])
  func theValuesAndTheDragCoreStandAlone(target: String) {
    let imports = files.filter { $0.target == target }.flatMap(\.imports)
    #expect(Set(imports).isSubset(of: target == "DragDrop" ? ["Observation"] : ["PixelGeometry"]))
  }

  @Test func onlyDragDropIsPublic() {
    let declaration = /(?m)^\s*(@\w+ |final |nonisolated |static )*(public|open)\s/
    #expect(Set(files.filter { $0.text.contains(declaration) }.map(\.target)) == ["DragDrop"])
  }

  @Test func theWindowLinksNoCodecLibrary() async throws {
    let linked = try await Program.succeed("ldd", [Project.program("salon").description]).output
    #expect(linked.contains("libgtk-4"))
    #expect(
      ["libvips", "libheif", "libavif", "libjxl", "libraw", "libexiv2", "libavformat"].filter(
        linked.contains
      ).isEmpty)
  }
}
