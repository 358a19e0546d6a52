import CodecBridge
import DecoderProtocol
import GalleryModel
import Texts

/// The metadata of a file that is encoded anew. It is built up from nothing, so that no serial number,
/// maker's note or preview of the uncropped picture can come along.
struct NewMetadata {
  private static let cameraTags: [String] =
    ["Make", "Model", "Artist", "Copyright"].map { "Exif.Image." + $0 }
    + [
      "DateTimeOriginal", "OffsetTimeOriginal", "SubSecTimeOriginal", "ExposureTime", "FNumber",
      "ISOSpeedRatings",
      "ExposureBiasValue", "FocalLength", "FocalLengthIn35mmFilm", "LensMake", "LensModel",
    ].map { "Exif.Photo." + $0 }
  private static let locationTags: [String] =
    [
      "VersionID", "LatitudeRef", "Latitude", "LongitudeRef", "Longitude", "AltitudeRef",
      "Altitude",
    ].map { "Exif.GPSInfo.GPS" + $0 }
    + ["Xmp.exif.GPSLatitude", "Xmp.exif.GPSLongitude"]

  let exif: [UInt8]?
  let xmp: String?
  /// The labels, if they are too long for `xmp`.
  let sidecar: String?

  init(for original: Tags, policy: MetadataPolicy) throws {
    let store = try TagStore()
    let names =
      (policy.keepsOwn ? Self.cameraTags : []) + (policy.keepsLocation ? Self.locationTags : [])
    try store.copy(names, from: original)
    let sRGB = "1"
    try store.set("Exif.Photo.ColorSpace", to: sRGB)
    exif = policy.keepsOwn ? try store.exif() : nil
    let own = policy.keepsOwn ? Metadata(original) : Metadata()
    if let taken = own.taken { try store.set("Xmp.photoshop.DateCreated", to: taken) }
    // The credits may be in the original's IPTC or XMP alone.
    var labels = policy.labels ?? Metadata()
    labels.creator = labels.creator ?? own.creator
    labels.copyright = labels.copyright ?? own.copyright
    let packet = try XMPPacket(labels: labels, addedTo: store)
    xmp = packet.embedded
    sidecar = packet.sidecar
  }

  /// The EXIF that an original cannot do without: its turn, and a camera's mark for Adobe RGB.
  static func essentialEXIF(of original: Tags) throws -> [UInt8]? {
    let isTurned = original.text("Exif.Image.Orientation") ?? "1" != "1"
    let isAdobeRGB = original.text("Exif.Iop.InteroperabilityIndex") == "R03"
    guard isTurned || isAdobeRGB else { return nil }
    let store = try TagStore()
    try store.copy(
      ["Exif.Image.Orientation", "Exif.Photo.ColorSpace", "Exif.Iop.InteroperabilityIndex"],
      from: original)
    return try store.exif()
  }
}

extension TagStore {
  fileprivate func copy(_ names: [String], from tags: Tags) throws {
    for name in names {
      guard let value = tags.text(name) else { continue }
      do {
        try set(name, to: value.shortened(to: 400))
      } catch is CodecError {
        // A camera stored it as the wrong type, and the picture is whole without it.
      }
    }
  }
}
