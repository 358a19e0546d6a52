import GalleryModel
import GalleryStore
import Localization

enum SortCommand: Command {
  /// A `PictureOrder`, or the one order that needs the model.
  enum Order: String, CaseIterable {
    case name, taken, added, colour, reverse, shuffle, likeness
  }

  static let name: String = "sort"
  static let usage: String =
    "GALLERY --by name|taken|added|colour|likeness|shuffle|reverse [--reverse]"
  static let summary: String = tr("Sort a gallery once")
  static let flags: [Flag] = [.by, .reverse, .json]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    let name = try arguments.names(1, for: Self.self)[0]
    guard let choice: Order = try arguments.choice(.by) else {
      throw UsageError.wrongForm(Self.self)
    }
    let order = PictureOrder(rawValue: choice.rawValue)
    let arrangement = order == nil ? try await orderByLikeness(name, in: library) : []
    let isReversed = arguments.has(.reverse)
    return try await CommandEditor(arguments: arguments, library: library).editPictures {
      transaction in
      let gallery = try transaction.requireGallery(named: name)
      try transaction.galleryEdits.requireContainer(gallery)
      try transaction.apply(
        order.map { .sort(nil, in: gallery, by: $0) } ?? .arrange(arrangement, in: gallery))
      if isReversed { try transaction.apply(.sort(nil, in: gallery, by: .reverse)) }
      return try transaction.pictures.ids(in: gallery)
    }
  }

  /// A sort cannot be undone here, so it is refused while the model has not seen every picture.
  @MainActor
  private static func orderByLikeness(_ name: String, in library: CommandLibrary) async throws
    -> [PictureID]
  {
    try await library.open()
    let runs = try await library.read {
      try $0.runs(of: nil, in: $0.requireGallery(named: name)).map(\.pictures).map($0.pictures.all)
    }
    let (order, unseenCount) = try await library.analysis.orderByLikeness(runs)
    guard unseenCount == 0 else { throw CommandError.unanalysed(count: unseenCount) }
    return order
  }
}
