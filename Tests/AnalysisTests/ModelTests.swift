import DecoderProtocol
import Foundation
import GalleryStore
import Likeness
import Localization
import Messages
import Posix
import TestSupport
import Testing

@testable import Analysis

struct ModelTests {
  struct Expected: Decodable {
    struct Phrase: Decodable {
      let text: String
      let tokens: [Int]
      let vector: [Float]
    }

    let pixels: [UInt8]
    let picture: [Float]
    let phrases: [Phrase]
  }

  let scratch: Scratch
  let files: ModelFiles

  init() async throws {
    scratch = try Scratch()
    files = ModelFiles(in: scratch["model"])
    try await Program.succeed("cp", ["-r", "\(TinyModel.folder())", "\(files.folder)"])
  }

  func keeper(_ change: (inout ModelSetup) -> Void = { _ in }) -> ModelKeeper {
    var setup = ModelSetup(ModelLocation(named: files.folder, home: scratch["home"]))
    setup.program = Project.program("salon-model")
    change(&setup)
    return ModelKeeper(setup, library: LibraryLocation(directory: scratch.path))
  }

  func rewriteWeights(_ change: (inout [UInt8]) throws -> Void) throws {
    var bytes = try FileSystem.contents(of: files.weights)
    try change(&bytes)
    try FileSystem.replaceContents(of: files.weights, with: bytes)
  }

  @Test func theForwardPassAgreesWithNumPy() throws {
    let json = try FileSystem.contents(of: files.folder.appending("expected.json"))
    let expected = try JSONDecoder().decode(Expected.self, from: Data(json))
    let processes = ModelProcesses(
      of: Project.program("salon-model"), files: files, isBackground: false, idleSeconds: 5)
    func greatestError(_ one: [Float], _ other: [Float]) -> Float {
      one.count == other.count ? one.subtracting(other).map(abs).max() ?? 1 : 1
    }
    #expect(
      try greatestError(processes.ask(.picture, pixels: expected.pixels).vector, expected.picture)
        < 2e-5)
    for phrase in expected.phrases {
      let embedding = try processes.ask(.phrase(phrase.text))
      #expect(embedding.tokens == phrase.tokens)
      #expect(greatestError(embedding.vector, phrase.vector) < 2e-4)
      #expect(abs(embedding.logitScale - 100) < 0.01 && embedding.logitBias == -97)
    }
  }

  @Test func aFileThatIsCutShortWrongOrDamagedIsNamed() throws {
    let name = files.weights.description
    let whole = try FileSystem.contents(of: files.weights)
    let probe = try #require(whole.offsetOfFirst(Array("head.probe".utf8), in: whole.indices))
    let faults: [(ModelError, (inout [UInt8]) -> Void)] = [
      (.truncated(name), { $0.removeLast() }), (.truncated(name), { $0 = [] }),
      (.truncated(name), { $0 = Array($0.prefix(100)) }),
      (.notWeights(name), { $0 = Array("<!DOCTYPE html><p>Sign in".utf8) }),
      (.pointerFile(name), { $0 = Array("version https://git-lfs.github.com/spec/v1\n".utf8) }),
      (.otherModel(name, tensor: "vision_model.head.probe"), { $0[probe] = UInt8(ascii: "x") }),
      (
        .damaged(name),
        {
          $0.replaceSubrange($0.count - 20_000..<$0.count, with: repeatElement(0xFF, count: 20_000))
        }
      ),
    ]
    for (error, fault) in faults {
      try rewriteWeights {
        $0 = whole
        fault(&$0)
      }
      #expect(throws: error) { try keeper().model() }
      #expect(explain(error).contains(name))
    }
    try rewriteWeights { $0 = whole }
    try FileSystem.replaceContents(of: files.tokenizer, with: Array("{}".utf8))
    #expect(throws: ModelError.notATokenizer(files.tokenizer.description)) { try keeper().model() }
    try FileSystem.remove(files.tokenizer)
    #expect(
      throws: ModelError.missingFile(name: "tokenizer.model", folder: files.folder.description)
    ) { try keeper().model() }
  }

  @Test func oneWrongBitInTheKnownModelIsFoundAndTheMendedFileIsTakenAtOnce() throws {
    let release = try Hub.release(of: files)
    let keeper = keeper { $0.release = release }
    let id = try keeper.model().id
    try rewriteWeights { $0[$0.count / 2 / 4 * 4] ^= 1 }
    #expect(throws: ModelError.damaged(files.weights.description)) { try keeper.model() }
    try rewriteWeights { $0[$0.count / 2 / 4 * 4] ^= 1 }
    #expect(try keeper.model().id == id)
  }

  @Test func missingLibrariesAreNamedBeforeAnythingIsDownloaded() async throws {
    try keeper().requireLibraries()
    // The program's copy asks for a library of a name that no system has.
    var program = try FileSystem.contents(of: Project.program("salon-model"))
    let name = try #require(
      program.offsetOfFirst(Array("libopenblas.so".utf8), in: program.indices))
    program[name + 3] = UInt8(ascii: "X")
    try await Program.succeed(
      "install", ["\(scratch.write("patched", program))", "\(scratch["salon-model"])"])
    let lacking = keeper { $0.program = scratch["salon-model"] }
    #expect(throws: ModelError.missingLibraries) { try lacking.requireLibraries() }
    #expect(throws: ModelError.missingLibraries) { try lacking.model() }
  }
}
