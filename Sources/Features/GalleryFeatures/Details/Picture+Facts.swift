import GLibBridge
import GalleryModel
import Importing
import Localization
import Texts

extension Picture {
  /// What is known about it, in words.
  package var factSheet: [(name: String, value: String)] {
    let facts = original?.facts
    let rows: [(String, String?)] = [
      (tr("Size"), facts.map { tr("\($0.width) × \($0.height) pixels") }),
      (tr("Adjusted"), image.flatMap(Self.describe)),
      (tr("Format"), original.map(Self.describe)),
      (tr("Length"), facts?.milliseconds.map(Readable.duration)),
      (tr("Taken"), facts?.takenAt.flatMap { TakenTime($0) }.flatMap(Self.describe)),
      (tr("Added"), Readable.date(seconds: addedAt)),
      (tr("Source"), source), (tr("Page"), page),
    ]
    return rows.compactMap { name, value in value.map { (name, $0.shortened(to: 2000)) } }
  }

  /// Where "Open Source Page" leads. Only ever an `http` or `https` URL.
  package var webPage: String? {
    [page, source].lazy.compactMap { $0.flatMap { WebURL($0) } }.first?.text
  }

  private static func describe(_ original: Original) -> String {
    let facts = original.facts
    var parts = [facts.format.name, Readable.size(bytes: original.byteCount)]
    if facts.format == .raw, original.fileExtension != "raw" {
      parts[0] += " (\(original.fileExtension.uppercased()))"
    }
    if facts.frameCount > 1 { parts.append(tr(facts.frameCount, "{n} frame", "{n} frames")) }
    if facts.pageCount > 1 { parts.append(tr(facts.pageCount, "{n} page", "{n} pages")) }
    return parts.joined(separator: ", ")
  }

  private static func describe(_ image: AdjustedImage) -> String? {
    let (orientation, size) = (image.adjustments.orientation, image.size)
    let parts = [
      orientation.quarterTurns == 0 ? nil : tr("Turned \(90 * orientation.quarterTurns)°"),
      orientation.isMirrored ? tr("Flipped") : nil,
      image.adjustments.crop.map { _ in tr("Cropped to \(size.width) × \(size.height)") },
    ]
    return image.isAdjusted ? parts.compactMap { $0 }.joined(separator: "\n") : nil
  }

  /// The time on the camera's clock, and its zone if that is known.
  private static func describe(_ time: TakenTime) -> String? {
    let zone = time.zone.map { time.offset == 0 ? " UTC" : " UTC\($0)" }
    return Readable.date(fields: time.fields).map { $0 + (zone ?? "") }
  }
}

extension Metadata {
  /// How and by whom a picture was made, in words.
  package var factSheet: [(name: String, value: String)] {
    let rows: [(String, String?)] = [
      (tr("Camera"), camera), (tr("Lens"), lens), (tr("Exposure"), exposure),
      (tr("Creator"), creator),
      (tr("Copyright"), copyright),
    ]
    return rows.compactMap { name, value in value.map { (name, $0.withoutControlCharacters) } }
  }

  /// "1/250 s, f/2.8, ISO 100, 50 mm". The spaces within each part do not break.
  private var exposure: String? {
    let parts = [
      exposureTime.map { $0 < 0.3 ? "1/\(Int((1 / $0).rounded())) s" : "\(Self.short($0)) s" },
      fNumber.map { "f/\(Self.short($0))" }, iso.map { "ISO \($0)" },
      focalLength.map { "\(Self.short($0)) mm" },
    ].compactMap { $0?.replacing(" ", with: "\u{A0}") }
    return parts.isEmpty ? nil : parts.joined(separator: ", ")
  }

  /// With at most one decimal.
  private static func short(_ number: Double) -> String {
    let (whole, tenths) = Int((number * 10).rounded()).quotientAndRemainder(dividingBy: 10)
    return tenths == 0 ? "\(whole)" : "\(whole).\(tenths)"
  }
}
