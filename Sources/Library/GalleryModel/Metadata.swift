/// What is written in a file or in its sidecars. It is stored as JSON, so no field may be renamed, and
/// a new one must be optional.
package struct Metadata: Codable, Equatable, Sendable {
  /// The rating of a picture that was rejected.
  package static let rejected: Int = -1

  package var title: String?
  package var description: String?
  package var keywords: [String]?
  /// The number of stars, or `rejected`.
  package var rating: Int?
  /// The text of a `TakenTime`.
  package var taken: String?
  package var camera: String?
  package var lens: String?
  /// In seconds.
  package var exposureTime: Double?
  package var fNumber: Double?
  package var iso: Int?
  /// In millimetres.
  package var focalLength: Double?
  package var creator: String?
  package var copyright: String?

  package init() {}

  /// The keywords and the rating.
  package var marks: Marks {
    Marks(
      stars: max(rating ?? 0, 0), flag: rating == Self.rejected ? .reject : .unflagged,
      tags: keywords ?? [])
  }

  /// Whether it has anything that can become a picture's title, note or marks.
  package var hasLabels: Bool { title != nil || description != nil || !marks.isEmpty }

  /// These fields, and `other`'s where these have none.
  package func laid(over other: Metadata) -> Metadata {
    var both = self
    both.title = title ?? other.title
    both.description = description ?? other.description
    both.keywords = keywords ?? other.keywords
    both.rating = rating ?? other.rating
    let times = [taken, other.taken].compactMap { $0.flatMap { TakenTime($0) } }
    both.taken = times.first.map { times.reduce($0) { $0.completed(by: $1) } }?.text
    both.camera = camera ?? other.camera
    both.lens = lens ?? other.lens
    both.exposureTime = exposureTime ?? other.exposureTime
    both.fNumber = fNumber ?? other.fNumber
    both.iso = iso ?? other.iso
    both.focalLength = focalLength ?? other.focalLength
    both.creator = creator ?? other.creator
    both.copyright = copyright ?? other.copyright
    return both
  }
}
