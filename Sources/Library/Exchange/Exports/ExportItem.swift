import GalleryModel
import Importing
import Texts

/// A picture of an export that has pixels.
package struct ExportItem: Sendable {
  let picture: Picture
  package let image: AdjustedImage
  let group: ExportGroup
  let creator: String?
  let copyright: String?

  init(_ picture: Picture, image: AdjustedImage, in group: ExportGroup, metadata: Metadata) {
    self.picture = picture
    self.image = image
    self.group = group
    creator = metadata.creator
    copyright = metadata.copyright
  }

  var aspectRatio: Double { Double(image.size.width) / Double(image.size.height) }

  var longEdge: Int { max(image.size.width, image.size.height) }

  var isBlankPage: Bool { picture.title == BlankPage.title && image.facts.format == .svg }

  var caption: String { isBlankPage ? "" : picture.title.asCaption }

  /// Where on the web it was found. A path on this computer is no credit.
  var sourcePage: WebURL? {
    [picture.page, picture.source].lazy.compactMap { $0.flatMap { WebURL($0) } }.first
  }

  /// Who made it and the site that it came from, as far as these are known.
  var credit: String {
    let rights = copyright.map {
      $0.contains("©") || $0.lowercased().contains("copyright") ? $0 : "© " + $0
    }
    let maker = creator.flatMap { rights?.contains($0) == true ? nil : $0 }
    let site = sourcePage.map { String($0.host.trimmingPrefix("www.")) }
    return [maker, rights, site].compactMap { $0 }.joined(separator: " · ").asCaption
  }
}

/// The run of pictures under one heading.
final class ExportGroup: Sendable {
  struct Heading: Equatable {
    /// Two headings may have one name.
    let id: Int
    let name: String
  }

  /// The nested galleries that it lies in, from the outermost, and then its section.
  let path: [Heading]
  let gallery: String
  /// Empty outside any section.
  let section: String

  init(path: [Heading], gallery: String, section: String) {
    self.path = path
    self.gallery = gallery
    self.section = section
  }

  /// The whole path on one line.
  var title: String { path.map(\.name).joined(separator: " / ") }

  /// The headings that stand between an earlier group and this one. Their indices are their levels.
  func headings(after previous: ExportGroup?) -> ArraySlice<Heading> {
    path.dropFirst(zip(path, previous?.path ?? []).prefix { $0 == $1 }.count)
  }
}

extension [ExportItem] {
  /// The indices of each group's pictures.
  var runs: [Range<Int>] {
    let starts = indices.filter(startsGroup)
    return zip(starts, starts.dropFirst() + [count]).map { $0..<$1 }
  }

  func startsGroup(at index: Int) -> Bool {
    index == 0 || self[index].group !== self[index - 1].group
  }

  /// The headings that stand in front of a picture.
  func headings(before index: Int) -> ArraySlice<ExportGroup.Heading> {
    self[index].group.headings(after: index > 0 ? self[index - 1].group : nil)
  }
}
