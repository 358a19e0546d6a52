import GalleryModel

extension TakenTime {
  /// How far a camera's clock may be from the satellites' for the difference to name a zone.
  private static let mostDriftSeconds: Int = 180

  /// The best statement of the time, completed by the others that agree with it. The time at which
  /// the file was last changed is never used.
  init?(_ tags: Tags) {
    let satellites = Self.satelliteTime(in: tags)
    let original =
      [
        Self.exifTime("Exif.Photo.DateTimeOriginal", suffix: "Original", in: tags),
        Self.exifTime("Exif.Image.DateTimeOriginal", suffix: "Original", in: tags),
      ] + Self.times("Xmp.exif.DateTimeOriginal", "Xmp.photoshop.DateCreated", in: tags)
    let digitized =
      [Self.exifTime("Exif.Photo.DateTimeDigitized", suffix: "Digitized", in: tags)]
      + Self.times("Xmp.xmp.CreateDate", "Xmp.exif.DateTimeDigitized", in: tags)
    let iptc = Self.iptcTime(in: tags)
    let all = (original + [iptc] + digitized + [satellites]).compactMap { $0 }
    guard let best = all.first else { return nil }
    self = (original + digitized).compactMap { $0 }.reduce(best) { $0.completed(by: $1) }
    if offset == nil, let satellites { setZone(by: satellites) }
    if let iptc { self = completed(by: iptc) }
  }

  /// Zones lie whole quarters of an hour from UTC.
  private mutating func setZone(by utc: TakenTime) {
    let difference = clockSeconds - utc.clockSeconds
    let quarters = Int((Double(difference) / 900).rounded())
    // A position that is a quarter of an hour old must not pass for a zone that no place has.
    let isUsualZone =
      quarters.isMultiple(of: 4) || [-14, -10, 14, 18, 22, 23, 26, 38, 42].contains(quarters)
    if isUsualZone, abs(difference - 900 * quarters) <= Self.mostDriftSeconds {
      setOffset(minutes: 15 * quarters)
    }
  }

  private static func times(_ names: String..., in tags: Tags) -> [TakenTime?] {
    tags.texts(names).map { TakenTime($0) }
  }

  private static func exifTime(_ name: String, suffix: String, in tags: Tags) -> TakenTime? {
    guard var time = tags.text(name).flatMap({ TakenTime($0) }) else { return nil }
    if let digits = tags.text("Exif.Photo.SubSecTime" + suffix) { time.setFraction(digits) }
    // The plain offset is that of the last change, and counts only if there has been none since.
    let isUnchanged = tags.text("Exif.Image.DateTime") == tags.text(name)
    let zone =
      tags.text("Exif.Photo.OffsetTime" + suffix)
      ?? (isUnchanged ? tags.text("Exif.Photo.OffsetTime") : nil)
    if let zone { time.setZone(zone) }
    return time
  }

  /// IPTC has no way to leave the zone out, so programs that know none write zero.
  private static func iptcTime(in tags: Tags) -> TakenTime? {
    guard let date = tags.text("Iptc.Application2.DateCreated") else { return nil }
    let time = tags.text("Iptc.Application2.TimeCreated")?.replacing("+00:00", with: "")
    return time.flatMap { TakenTime("\(date)T\($0)") } ?? TakenTime(date)
  }

  private static func satelliteTime(in tags: Tags) -> TakenTime? {
    var text = tags.text("Xmp.exif.GPSTimeStamp")
    let clock = Tags.numbers(in: tags.text("Exif.GPSInfo.GPSTimeStamp") ?? "").filter {
      (0..<60).contains($0)
    }
    if let date = tags.text("Exif.GPSInfo.GPSDateStamp"), clock.count == 3 {
      text =
        date + " " + clock.map { ($0 < 10 ? "0" : "") + String(Int($0)) }.joined(separator: ":")
    }
    guard var time = text.flatMap({ TakenTime($0) }), time.hasTime, time.offset ?? 0 == 0 else {
      return nil
    }
    time.setOffset(minutes: 0)
    return time
  }
}
