import GalleryModel
import Texts

extension Metadata {
  private static let mostKeywords: Int = 200
  private static let longestKeywordBytes: Int = 200

  /// The metadata as the library may store it: trimmed, in range, and within the limits of what a
  /// user may type. It comes from files that anyone may have written.
  package var tidied: Metadata {
    func line(_ text: String?) -> String? { text.flatMap { Self.text($0.asOneLine, limit: 255) } }
    func measure(_ value: Double?) -> Double? {
      value.flatMap { (1e-7...1e7).contains($0) ? $0 : nil }
    }
    var tidy = Metadata()
    tidy.title = line(title)
    tidy.description = description.flatMap { Self.text(Self.asLines($0), limit: 16_000) }
    // Programs that know only one of the two write it into both.
    if tidy.description == tidy.title { tidy.description = nil }
    tidy.keywords = keywords.map(Self.tagNames).flatMap { $0.isEmpty ? nil : $0 }
    tidy.rating = rating.flatMap {
      (Self.rejected...Marks.starRange.upperBound).contains($0) ? $0 : nil
    }
    tidy.taken = taken.flatMap { TakenTime($0) }?.text
    tidy.camera = line(camera)
    tidy.lens = line(lens)
    tidy.exposureTime = measure(exposureTime)
    tidy.fNumber = measure(fNumber)
    tidy.iso = iso.flatMap { $0 > 0 ? $0 : nil }
    tidy.focalLength = measure(focalLength)
    tidy.creator = line(creator)
    tidy.copyright = line(copyright)
    return tidy
  }

  private static func text(_ text: String, limit: Int) -> String? {
    text.isEmpty ? nil : text.shortened(to: limit)
  }

  private static func asLines(_ text: String) -> String {
    text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.asOneLine)
      .joined(separator: "\n").trimmed
  }

  private static func tagNames(_ keywords: [String]) -> [String] {
    var seen: Set<String> = []
    let names = keywords.map(\.asTagName).filter {
      (1...longestKeywordBytes).contains($0.utf8.count) && seen.insert($0).inserted
    }
    return Array(names.prefix(mostKeywords))
  }
}
