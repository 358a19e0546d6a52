import Hashing
import Imaging
import Posix
import Scheduling
import Texts

/// Numbered originals, or what is seen of those that are adjusted, and a table of what is known about them.
enum FolderWriter {
  private static let tableName: String = "pictures.csv"

  static func write(_ job: ExportJob, to folder: FilePath) async throws {
    let checksums = try await BlockingQueue.files.run { _ in try Checksums(creatingIn: folder) }
    let table = try await BlockingQueue.files.run { _ in
      let file = try File(creating: folder.appending(tableName), permissions: .usual)
      // Without a byte order mark, spreadsheets assume a legacy encoding.
      try file.write("\u{FEFF}".utf8 + row(["Number", "File", "Title", "Note", "Source", "Page"]))
      return file
    }
    let count = job.ready.count
    try await job.eachPicture { index, picture, image in
      let name = FileNames.numbered(
        index + 1, of: count, title: picture.title, fileExtension: image.fileExtension)
      let source = job.location.path(of: image.original)
      let adjusted = try await FileConverter(
        source, as: image, decoders: job.decoders, priority: .batch
      ).adjustedFile()
      try await BlockingQueue.files.run { _ in
        let copy = folder.appending(name)
        if let adjusted {
          try image.original.confirm(hash: SHA256.hash(fileAt: source))
          try File(creating: copy, permissions: .usual).write(adjusted)
        } else {
          try FileSystem.copy(source, to: copy, permissions: .usual)
          try image.original.confirm(hash: SHA256.hash(fileAt: copy))
        }
        try checksums.add(name, hash: adjusted.map { SHA256.hash($0) } ?? image.original.sha256)
        let urls = [picture.source ?? "", picture.page ?? ""]
        try table.write(row(["\(index + 1)", name, picture.title, picture.note] + urls))
      }
    }
    try await BlockingQueue.files.run { _ in
      try checksums.add(tableName, hash: SHA256.hash(fileAt: folder.appending(tableName)))
    }
  }

  private static func row(_ texts: [String]) -> [UInt8] {
    Array((texts.map(field).joined(separator: ",") + "\r\n").utf8)
  }

  /// Quoted, with line breaks as its only control characters, and never a formula.
  private static func field(_ text: String) -> String {
    let isFormula = text.unicodeScalars.first.map("=+-@\t\r".unicodeScalars.contains) ?? false
    let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    let clean = lines.map(\.withoutControlCharacters).joined(separator: "\n")
    // Quotes are doubled scalar by scalar, because a quote with a combining mark is another
    // character to Swift.
    let escaped = clean.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined()
    return "\"" + (isFormula ? "'" : "") + escaped + "\""
  }
}
