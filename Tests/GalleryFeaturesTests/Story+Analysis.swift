import Analysis
import GalleryModel
import Importing
import Posix
import TestSupport
import Testing

@testable import GalleryFeatures

extension Story {
  var status: AnalysisStatus { window.analysing.status }

  /// Adds pictures to the gallery on screen, with their names as titles.
  func add(_ pictures: [(name: String, bytes: [UInt8])]) async throws {
    window.adding.add(
      try pictures.map {
        SourceReference.file(try scratch.write("own/\($0.name).png", $0.bytes).uri).plan
      })
    try await settle()
  }

  func chooseTinyModel() async throws {
    let folder = try await TinyModel.folder()
    library.models.choose(folder: folder.uri)
    try await eventually("the model") { library.models.state == .chosen(folder) }
  }

  /// Runs an indexer to its end, as `salon index` would.
  func analyse() async throws {
    let outcome = try await library.analysis.makeIndexer(reading: library.backgroundReader).run()
    #expect(outcome.failures.isEmpty && outcome.modelFailure == nil)
    library.analysing.didChange()
  }

  func wait(forOutline expected: String) async throws {
    var last = ""
    try await eventually("\(expected), but \(last)") {
      last = try await outline()
      return last == expected && contents.isLoaded
    }
  }
}
