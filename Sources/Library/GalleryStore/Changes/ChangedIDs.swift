/// The rows that one or more commits changed.
struct ChangedIDs: Equatable {
  static let everything: ChangedIDs = ChangedIDs(
    tiles: .all, details: .all, galleries: .all, originals: .all, outlines: .all, boards: .all,
    hasTagChanges: true)

  /// Pictures whose place, in a gallery or on the shelf, or whose lifecycle or content changed.
  var tiles: IDList = IDList()
  /// Pictures of which anything else changed.
  var details: IDList = IDList()
  var galleries: IDList = IDList()
  /// Originals that are new, or whose marks changed.
  var originals: IDList = IDList()
  /// Galleries whose sections changed. `SectionEdits` notes them.
  var outlines: IDList = IDList()
  /// Galleries whose boards changed. `BoardEdits` notes them.
  var boards: IDList = IDList()

  /// Whether the tags must be counted anew. `MarkEdits` and `ImportEdits` note that.
  var hasTagChanges: Bool = false

  /// Sorts a changed row by its table. A new table that the screen shows needs a case here.
  mutating func note(row: Int64, of table: String) {
    switch table {
    case "pictures", "shelf": tiles.insert(row)
    case "texts", "imports", "adjustments": details.insert(row)
    case "galleries": galleries.insert(row)
    case "originals": originals.insert(row)
    default: break
    }
  }
}

/// A set of IDs that stops listing them once reading everything again would be cheaper.
struct IDList: Equatable {
  static let all: IDList = IDList(stored: nil)

  private static let limit: Int = 2000
  private static let bytesPerID: Int = 8

  /// The IDs, or nil if there are too many to list.
  private(set) var ids: Set<Int64>? = []

  init() {}

  /// Lists them however many they are.
  init(_ listed: Set<Int64>) { ids = listed }

  init(stored bytes: [UInt8]?) {
    ids = bytes.map { bytes in
      let starts = stride(from: 0, to: bytes.count, by: Self.bytesPerID)
      return Set(
        starts.map { start in
          bytes[start...].prefix(Self.bytesPerID).reversed().reduce(0) { $0 << 8 | Int64($1) }
        })
    }
  }

  /// The form that the table `changes` holds.
  var stored: [UInt8]? {
    guard let ids else { return nil }
    var bytes: [UInt8] = []
    for id in ids {
      for index in 0..<Self.bytesPerID {
        bytes.append(UInt8(truncatingIfNeeded: id >> (8 * index)))
      }
    }
    return bytes
  }

  mutating func insert(_ id: Int64) {
    ids?.insert(id)
    if let count = ids?.count, count > Self.limit { ids = nil }
  }

  mutating func formUnion(_ other: IDList) {
    guard let added = other.ids else {
      ids = nil
      return
    }
    for id in added { insert(id) }
  }
}
