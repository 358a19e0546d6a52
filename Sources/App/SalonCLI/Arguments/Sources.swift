import GalleryModel
import Glibc
import Importing
import Posix

/// Reads the sources on a command line: files, folders, URLs, and `-` for a list on standard input.
enum Sources {
  static func plans(for words: some Sequence<[UInt8]>) throws -> [ImportPlan] {
    try words.flatMap { word in
      word == Array("-".utf8) ? try plansOnStandardInput() : [try plan(for: word)]
    }
  }

  private static func plansOnStandardInput() throws -> [ImportPlan] {
    let file = File(descriptor: dup(STDIN_FILENO), name: "/dev/stdin")
    let input = try file.read(upTo: Limits.textBytes + 1)
    return try SourceLines.lines(ofInput: input).flatMap(plans(onLine:))
  }

  /// `#` starts a comment, unless a file has that name.
  private static func plans(onLine line: [UInt8]) throws -> [ImportPlan] {
    if try FileSystem.exists(Arguments.path(line)) { return [try plan(for: line)] }
    guard line.first != UInt8(ascii: "#") else { return [] }
    let written = ListLine.plans(on: line)
    guard written.isEmpty else { return written }
    return [try plan(for: SourceLines.unwrapped(line))]
  }

  /// A file of that very name goes before any reading of the word as a URL.
  static func plan(for word: [UInt8]) throws -> ImportPlan {
    guard !word.isEmpty else { throw UsageError.emptySource }
    let path = try Arguments.path(word)
    if FileSystem.exists(path) { return SourceReference.file(path.uri).plan }
    let line = SourceLines.first(in: word) ?? word
    if let reference = SourceReference(line) { return reference.plan }
    guard SourceReference.isMeantAsURL(line) else {
      return SourceReference.file(try Arguments.path(line).uri).plan
    }
    // The plan fails in its turn, as a URL that is not valid.
    let shown = String(decoding: line, as: UTF8.self).afterAnyLogin
    return ImportPlan(candidates: [.download(shown)], source: shown)
  }
}
