import Texts

/// An Eagle library's own `metadata.json`, or a pack's `pack.json`. docs/moving.md says what is known of them.
struct EagleIndex: Decodable {
  struct Folder: Decodable {
    var id: String?
    var name: String?
    var description: String?
    var children: [Folder]?
    var password: String?
    var orderBy: Hint<String>?
    var sortIncrease: Hint<Bool>?
  }

  var folders: [Folder]?
  var smartFolders: [Attempt<EagleSmartFolder>]?
  /// Only a pack lists its items.
  var images: [Attempt<EagleItem>]?
}

/// An item's `metadata.json`.
struct EagleItem: Decodable {
  struct Comment: Decodable {
    var annotation: String?
  }

  var id: String?
  var name: String?
  var ext: String?
  var tags: [LooseText?]?
  var folders: [String?]?
  var isDeleted: Bool?
  var url: String?
  var annotation: String?
  var comments: Hint<[Comment?]>?
  var star: LooseText?
  /// When it was added, in milliseconds since 1970.
  var modificationTime: LooseText?
  /// By folder.
  var order: Hint<[String: LooseText?]>?
  var pinned: Hint<[String: LooseText?]>?
  var btime: LooseText?
  var mtime: LooseText?
  var size: LooseText?
  var width: LooseText?
  var height: LooseText?
  var duration: LooseText?
}

/// A text that may have been written as a number, or the other way round.
struct LooseText: Decodable {
  let text: String

  init(from decoder: any Decoder) throws {
    do {
      text = try String(from: decoder)
    } catch DecodingError.typeMismatch {
      text = try LenientNumber(from: decoder).description
    }
  }

  var number: Double? { Double(text.trimmed).flatMap { $0.isFinite ? $0 : nil } }
}

/// A field that is not worth an item or a library. One of an unexpected kind counts as missing.
struct Hint<Value: Decodable>: Decodable {
  let value: Value?

  init(from decoder: any Decoder) {
    value = try? Value(from: decoder)
  }
}

/// An element of a list that fails by itself.
struct Attempt<Value: Decodable>: Decodable {
  private struct Names: Decodable {
    var id: String?
    var name: String?
  }

  let result: Result<Value, any Error>
  /// As far as they can be read.
  let id: String?
  let name: String?

  init(from decoder: any Decoder) {
    result = Result { try Value(from: decoder) }.mapError { _ in
      CollectionError.wrongValue(place: JSONReader.place(decoder.codingPath))
    }
    let names = try? Names(from: decoder)
    id = names?.id
    name = names?.name
  }
}
