import Posix
import SQLiteBridge

/// Writes an Eagle library. An item's ID is its name in capitals, and its picture follows from its name.
package struct EagleLibrary {
  package let scratch: Scratch
  package let name: String

  /// `index` is the inside of the JSON object in `metadata.json`.
  package init(
    in scratch: Scratch, named name: String = "Art.library", index: String = #""folders":[]"#
  ) throws {
    self.scratch = scratch
    self.name = name
    try scratch.write("\(name)/metadata.json", "{\(index)}".utf8)
    try scratch.write("\(name)/images/Icon", [])
  }

  package var path: FilePath { scratch[name] }

  package static func picture(_ name: String) -> [UInt8] { Pictures.png(0x336699) + name.utf8 }

  /// `fields` are further fields of its JSON, each followed by a comma.
  @discardableResult
  package func add(
    _ title: String, at time: Int, in folders: [String] = [], _ fields: String = "",
    ending: String = "png",
    file: String? = nil, bytes: [UInt8]? = nil
  ) throws -> FilePath {
    let id = title.uppercased().filter { $0.isASCII && ($0.isLetter || $0.isNumber) }
    let json = """
      {\(fields)"id":"\(id)","name":"\(title)","ext":"\(ending)","folders":\(folders),"modificationTime":\(time)}
      """
    let folder = "\(name)/images/\(id).info"
    try scratch.write("\(folder)/metadata.json", json.utf8)
    try scratch.write("\(folder)/\(file ?? title)_thumbnail.png", Pictures.png(0xFF00FF))
    return try scratch.write("\(folder)/\(file ?? title).\(ending)", bytes ?? Self.picture(title))
  }

  /// With `streamed`, sizes follow the entries, as macOS writes them.
  package func zipped(as archive: String, streamed: Bool = false) async throws -> FilePath {
    let options = streamed ? ["-qr", "-fd"] : ["-qr"]
    try await Program.succeed("env", ["-C", "\(scratch.path)", "zip"] + options + [archive, name])
    return scratch[archive]
  }
}

/// Writes a BeeRef file.
package struct BeeRefScene {
  package let path: FilePath

  private let database: Database

  package init(in scratch: Scratch, version: Int = 2) throws {
    path = try scratch.write("Study.bee", [])
    database = try Database(path: path)
    try database.execute(
      script: """
        PRAGMA application_id = 2060242126; PRAGMA user_version = \(version);
        CREATE TABLE items (id INTEGER PRIMARY KEY, type, x, y, z, scale, rotation, flip,
          \(version == 1 ? "filename" : "data"));
        CREATE TABLE sqlar (name, item_id, sz, data)
        """)
  }

  /// Without a `picture` it is a text.
  package func add(
    _ data: String, picture: [UInt8]?, x: Double = 0, y: Double = 0, z: Double = 0,
    scale: Double = 1,
    rotation: Double = 0, flip: Int = 1
  ) throws {
    try database.run(
      "INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", picture == nil ? "text" : "pixmap",
      x, y, z, scale,
      rotation, flip, data)
    guard let picture else { return }
    try database.run(
      "INSERT INTO sqlar VALUES ('../x.png', ?, ?, ?)", database.lastInsertedID, picture.count,
      picture)
  }
}
