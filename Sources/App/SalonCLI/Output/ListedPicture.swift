import GalleryModel
import Localization
import PixelGeometry
import Posix

/// A picture as a listing shows it. Scripts rely on the JSON fields: add to them, but never rename or remove one.
struct ListedPicture: Sendable {
  /// A place among duplicates. Groups are counted from 1.
  struct Membership: Sendable {
    let group: Int
    let isSame: Bool
  }

  let picture: Picture
  let section: String?
  let membership: Membership?

  /// `gallery` is the path to name it by, if any.
  func text(in gallery: String?) -> String {
    let group = membership.map {
      $0.isSame ? tr("[group \($0.group), same]") : tr("[group \($0.group), probable]")
    }
    let title = (gallery.map { $0 + ": " } ?? "") + picture.title
    return ([group, title, "(\(detail))"].compactMap { $0 } + labels).joined(separator: "  ")
  }

  func record(in gallery: String?, file: FilePath?, thumbnail: FilePath?) -> JSONValue.Fields {
    let (facts, marks) = (picture.original?.facts, picture.marks)
    let fields: JSONValue.Fields = [
      ("adjustments", .object(picture.image.flatMap(Self.adjustments))),
      ("duration", .seconds(facts?.milliseconds.map { Double($0) / 1000 })),
      ("error", .text(error)),
      ("flag", .text(marks.flag == .unflagged ? nil : marks.flag.rawValue)),
      ("format", .text(facts?.format.rawValue)),
      ("gallery", .text(gallery)),
      ("height", .number(facts?.height)),
      ("id", .number(Int(picture.id.rawValue))),
      ("kind", .text(facts?.kind.rawValue)),
      ("note", .text(picture.note)),
      ("page", .text(picture.page)),
      ("pages", .number(facts?.pageCount)),
      ("path", .text(file?.description)),
      ("section", .text(section)),
      ("sha256", .text(picture.original?.sha256)),
      ("source", .text(picture.source)),
      ("stars", .number(marks.stars)),
      ("state", .text(picture.state.rawValue)),
      ("tags", .texts(marks.tags)),
      ("taken", .text(facts?.takenAt)),
      ("thumbnail", .text(thumbnail?.description)),
      ("title", .text(picture.title)),
      ("width", .number(facts?.width)),
    ]
    guard let membership else { return fields }
    let more: JSONValue.Fields = [
      ("group", .number(membership.group)),
      ("match", .text(membership.isSame ? "same" : "probable")),
    ]
    return (fields + more).sorted { $0.name < $1.name }
  }

  private var labels: [String] {
    let marks = picture.marks
    let stars = marks.stars > 0 ? String(repeating: "★", count: marks.stars) : nil
    let flag = marks.flag == .unflagged ? nil : marks.flag.rawValue
    return [section.map { "[\($0)]" }, stars, flag].compactMap { $0 } + marks.tags.map { "#" + $0 }
  }

  private var detail: String {
    switch picture.content {
    case .ready(let original):
      "\(original.facts.width)×\(original.facts.height) \(original.facts.format.name)"
    case .failed: tr("failed: \(error ?? "")")
    case .loading: tr("loading")
    }
  }

  /// A message that library format 1 stored is given as it was.
  private var error: String? {
    if case .message(let text) = picture.failure { text } else { picture.failureExplanation }
  }

  /// In the terms of `salon edit`'s flags.
  private static func adjustments(of image: AdjustedImage) -> JSONValue.Fields? {
    guard image.isAdjusted else { return nil }
    let orientation = image.adjustments.orientation
    let crop: JSONValue.Fields? = image.adjustments.turnedCrop(of: image.original.facts.size).map {
      [
        ("height", .number($0.height)), ("width", .number($0.width)), ("x", .number($0.x)),
        ("y", .number($0.y)),
      ]
    }
    return [
      ("crop", .object(crop)), ("flip", .truth(orientation.isMirrored)),
      ("rotate", .number(90 * orientation.quarterTurns)),
    ]
  }
}
