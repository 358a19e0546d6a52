import Posix

/// The model of `Tests/Model/tiny_model.py`. It takes pictures of these colours for those animals, and none for a dragon.
package enum TinyModel {
  package static let fox: UInt32 = 0xDC1E1E
  package static let frog: UInt32 = 0x32A032
  package static let whale: UInt32 = 0x2864D2

  private static let making = Task {
    let folder = Project.program("tiny-model")
    try await Program.succeed("\(Project.root)/Tests/Model/tiny_model.py", ["\(folder)"])
    return folder
  }

  /// It is made once for all tests, which must not change it.
  package static func folder() async throws -> FilePath {
    try await making.value
  }
}
