import GalleryModel
import Localization
import Texts

extension MarkChange {
  /// The mark that it leaves, in a few words.
  package var spoken: String {
    switch self {
    case .stars(0): tr("No stars")
    case .stars(let count): tr(count, "{n} star", "{n} stars")
    case .flag(.pick): tr("Picked")
    case .flag(.reject): tr("Rejected")
    case .flag(.unflagged): tr("Unflagged")
    case .tag(let name): tr("Tagged “\(name.shortened(to: 40))”")
    case .untag(let name): tr("No longer tagged “\(name.shortened(to: 40))”")
    }
  }
}

extension Marks {
  /// The marks in words, for assistive technology and tooltips. Empty if there are none.
  package var spoken: String {
    let rating: [MarkChange] =
      (stars > 0 ? [.stars(stars)] : []) + (flag == .unflagged ? [] : [.flag(flag)])
    let names =
      tags.prefix(12).map { "#" + $0.withoutControlCharacters } + (tags.count > 12 ? ["…"] : [])
    return (rating.map(\.spoken) + names).joined(separator: ", ")
  }
}
