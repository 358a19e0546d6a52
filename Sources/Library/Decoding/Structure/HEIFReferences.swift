import CodecBridge

/// iOS 18 shares a picture's gain map, depth and metadata with a second item. libheif before 1.18
/// refuses such a file, though the picture needs none of them.
enum HEIFReferences {
  /// A copy of the file without that second item, and with only the references that make up the primary
  /// picture. Every other byte keeps its place. Nil if too little is taken out to leave room for a `free` box.
  static func simplified(_ file: MappedFile) -> [UInt8]? {
    guard let meta = Box.all(in: file.indices, of: file).first(where: { $0.type == "meta" }) else {
      return nil
    }
    // The content of these boxes starts with four bytes of version and flags.
    let children = Box.all(in: meta.content.dropFirst(4), of: file).filter {
      $0.content.upperBound <= file.count
    }
    func child(_ type: String) -> Box? { children.first { $0.type == type } }
    guard let items = child("iinf"), let references = child("iref"), let primaryBox = child("pitm")
    else { return nil }
    let primary = file.bigEndian(
      primaryBox.content.lowerBound + 4, idSize(in: primaryBox, of: file))
    let kept = Box.all(in: references.content.dropFirst(4), of: file).flatMap {
      needed(of: $0, in: file, primary: primary, idSize: idSize(in: references, of: file))
    }
    var copy = file.copy(at: 0, count: file.count)
    for (old, entries) in [(items, withoutToneMaps(items, in: file)), (references, kept)] {
      let new = box(old.type, file.copy(at: old.content.lowerBound, count: 4) + entries)
      let place = old.start..<old.content.upperBound
      guard new.count != place.count else { continue }
      guard new.count + 8 <= place.count else { return nil }
      copy.replaceSubrange(
        place, with: new + box("free", Array(repeating: 0, count: place.count - new.count - 8)))
    }
    return copy
  }

  /// The count and the entries of the list of items.
  private static func withoutToneMaps(_ items: Box, in file: MappedFile) -> [UInt8] {
    let countSize = idSize(in: items, of: file)
    let entries = Box.all(in: items.content.dropFirst(4 + countSize), of: file).filter { entry in
      let idSize = file.bigEndian(entry.content.lowerBound, 1) == 3 ? 4 : 2
      return file.fourLetters(at: entry.content.lowerBound + idSize + 6) != "tmap"
    }
    return [UInt8](bigEndian: entries.count, size: countSize)
      + entries.flatMap { file.copy(at: $0.start, count: $0.content.upperBound - $0.start) }
  }

  /// Keeps the tiles of a grid, and an auxiliary picture of the primary one, which may be its alpha.
  private static func needed(of reference: Box, in file: MappedFile, primary: Int, idSize: Int)
    -> [UInt8]
  {
    let content = file.copy(at: reference.content.lowerBound, count: reference.content.count)
    guard reference.type == "auxl" else {
      return ["dimg", "prem"].contains(reference.type) ? box(reference.type, content) : []
    }
    let targets = stride(from: idSize + 2, to: content.count, by: idSize).map {
      file.bigEndian(reference.content.lowerBound + $0, idSize)
    }
    guard targets.contains(primary) else { return [] }
    return box("auxl", content.prefix(idSize) + [0, 1] + [UInt8](bigEndian: primary, size: idSize))
  }

  private static func idSize(in box: Box, of file: MappedFile) -> Int {
    file.bigEndian(box.content.lowerBound, 1) == 0 ? 2 : 4
  }

  private static func box(_ type: String, _ content: [UInt8]) -> [UInt8] {
    [UInt8](bigEndian: content.count + 8) + type.utf8 + content
  }
}
