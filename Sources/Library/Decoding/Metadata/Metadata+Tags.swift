import CodecBridge
import DecoderProtocol
import GalleryModel
import Texts

extension Metadata {
  /// XMP goes before IPTC, and that before EXIF, since it is what programs keep up to date.
  package init(blocks: [MetadataBlock]) {
    self.init(Tags(blocks))
  }

  init(sidecar file: MappedFile) throws {
    let bytes = file.copy(at: 0, count: file.count)
    guard let text = try? TextEncoding.utf8(from: bytes, declared: .utf8) else {
      throw DecodeError.unreadableSidecar
    }
    let tags = Tags([.xmp(MappedFile(copying: text))])
    guard !tags.isEmpty else { throw DecodeError.unreadableSidecar }
    self.init(tags)
  }

  init(_ tags: Tags) {
    self.init()
    let make = tags.text("Exif.Image.Make", "Xmp.tiff.Make")
    let model = tags.text("Exif.Image.Model", "Xmp.tiff.Model")
    let boilerplate = Boilerplate(make: make, model: model)
    func written(_ names: String...) -> String? {
      tags.texts(names).first { !boilerplate.contains($0) }
    }
    title = written(
      "Xmp.dc.title", "Iptc.Application2.ObjectName", "Exif.Image.XPTitle",
      "Xmp.photoshop.Headline",
      "Iptc.Application2.Headline")
    description = written(
      "Xmp.dc.description", "Iptc.Application2.Caption", "Exif.Image.ImageDescription",
      "Exif.Image.XPComment")
    keywords = Self.keywords(in: tags)
    let stars = tags.text("Xmp.xmp.Rating", "Exif.Image.Rating").flatMap { Double($0) }
    rating = stars.flatMap { Int(exactly: $0.rounded()) }
    taken = TakenTime(tags)?.text
    setCamera(make: make, model: model)
    lens = Self.lens(in: tags)
    exposureTime = tags.measure(
      "Exif.Photo.ExposureTime", "Exif.Image.ExposureTime", "Xmp.exif.ExposureTime")
    fNumber = tags.measure("Exif.Photo.FNumber", "Exif.Image.FNumber", "Xmp.exif.FNumber")
    let speed = tags.measure(
      "Exif.Photo.ISOSpeedRatings", "Exif.Image.ISOSpeedRatings", "Xmp.exif.ISOSpeedRatings",
      "Xmp.exifEX.PhotographicSensitivity")
    iso = speed.flatMap { Int(exactly: $0.rounded()) }
    focalLength = tags.measure(
      "Exif.Photo.FocalLength", "Exif.Image.FocalLength", "Xmp.exif.FocalLength")
    creator = written(
      "Xmp.dc.creator", "Iptc.Application2.Byline", "Exif.Image.Artist", "Exif.Image.XPAuthor")
    copyright = written("Xmp.dc.rights", "Iptc.Application2.Copyright", "Exif.Image.Copyright")
  }

  /// For metadata that comes from elsewhere than Exiv2.
  package var withoutBoilerplate: Metadata {
    let boilerplate = Boilerplate(make: nil, model: camera)
    var kept = self
    if title.map(boilerplate.contains) == true { kept.title = nil }
    if description.map(boilerplate.contains) == true { kept.description = nil }
    return kept
  }

  /// Many models repeat the first word of the make, as "NIKON D90" of "NIKON CORPORATION".
  package mutating func setCamera(make: String?, model: String?) {
    let brand = make?.split(separator: " ").first.map(String.init)
    guard let brand, let model else {
      camera = model ?? make
      return
    }
    camera = model.lowercased().contains(brand.lowercased()) ? model : "\(brand) \(model)"
  }

  private static func keywords(in tags: Tags) -> [String]? {
    let paths = tags.list("Xmp.lr.hierarchicalSubject").map {
      $0.split(separator: "|").map(String.init)
    }
    // darktable files its own notes, such as "darktable|exported", among the user's keywords.
    let own = paths.filter { $0.first != "darktable" }
    let automatic = Set(paths.joined()).subtracting(own.joined())
    let lists = [
      tags.list("Xmp.dc.subject"), tags.list("Iptc.Application2.Keywords"), own.compactMap(\.last),
      tags.list("Xmp.digiKam.TagsList").compactMap {
        $0.split(separator: "/").last.map(String.init)
      },
      tags.text("Exif.Image.XPKeywords")?.split(separator: ";").map(String.init) ?? [],
    ]
    return lists.map { $0.filter { !automatic.contains($0) && !$0.hasPrefix("darktable|") } }.first
    { !$0.isEmpty }
  }

  /// Older cameras tell the lens only in their maker's notes, by a number that Exiv2 may not know.
  private static func lens(in tags: Tags) -> String? {
    let names = tags.interpreted(
      "Exif.Photo.LensModel", "Xmp.exifEX.LensModel", "Xmp.aux.Lens", "Exif.Canon.LensModel",
      "Exif.CanonCs.LensType", "Exif.NikonLd3.LensIDNumber", "Exif.NikonLd2.LensIDNumber",
      "Exif.Nikon3.Lens",
      "Exif.OlympusEq.LensModel", "Exif.Panasonic.LensType", "Exif.Pentax.LensType",
      "Exif.Sony1.LensID")
    return names.first {
      $0.contains(where: \.isLetter) && !["n/a", "Unknown", "0.0 mm"].contains(where: $0.hasPrefix)
    }
  }
}
