import GalleryModel
import Hashing
import Posix
import Scheduling

/// Numbered originals, and a table of what is known about them.
enum FolderWriter {
  private static let table: String = "pictures.csv"

  static func write(_ job: ExportJob, to folder: FilePath) async throws {
    let (csv, checksums): (File, Checksums) = try await BlockingQueue.files.run { _ in
      let file = try File(creating: folder.appending(table), permissions: .usual)
      // Without the mark, spreadsheets guess a legacy encoding.
      try file.write(
        Array(("\u{FEFF}" + row(["Number", "File", "Title", "Note", "Source", "Page"])).utf8))
      return (file, try Checksums(creatingIn: folder))
    }
    let count: Int = job.ready.count
    try await job.eachPicture { index, picture, original in
      let name: String = FileNames.numbered(
        index + 1, of: count, title: picture.title,
        fileExtension: original.facts.format.fileExtension)
      try await BlockingQueue.files.run { _ in
        try FileSystem.copy(
          job.location.path(of: original), to: folder.appending(name), permissions: .usual)
        try original.confirm(hash: SHA256.hash(fileAt: folder.appending(name)))
        try checksums.add(name, hash: original.sha256)
        try csv.write(
          Array(
            row([
              "\(index + 1)", name, picture.title, picture.note, picture.source ?? "",
              picture.page ?? "",
            ]).utf8))
      }
    }
    try await BlockingQueue.files.run { _ in
      try checksums.add(table, hash: SHA256.hash(fileAt: folder.appending(table)))
    }
  }

  private static func row(_ fields: [String]) -> String {
    fields.map { field in
      // A spreadsheet would run it as a formula.
      let isFormula: Bool =
        field.unicodeScalars.first.map("=+-@\t\r".unicodeScalars.contains) ?? false
      return "\"" + (isFormula ? "'" : "")
        + field.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
    }.joined(separator: ",") + "\r\n"
  }
}
