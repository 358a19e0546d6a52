import Boards
import GalleryModel
import Observation

/// Which galleries one window shows as boards, and where it has left each board.
@MainActor @Observable
package final class BoardChoice {
  /// How a board was left. The preferences store it, so no field may be renamed.
  struct Memory: Codable, Equatable {
    var isShown: Bool = false
    var camera: Camera?
  }

  /// Whether the next window starts as this one is left. A reference window keeps to itself.
  @ObservationIgnored package var isRemembered: Bool = true

  private let navigation: Navigation
  private let preferences: Preferences
  private var shown: Set<GalleryID>
  @ObservationIgnored private var cameras: [GalleryID: Camera]

  init(navigation: Navigation, preferences: Preferences) {
    self.navigation = navigation
    self.preferences = preferences
    shown = Set(preferences.boards.filter(\.value.isShown).keys)
    cameras = preferences.boards.compactMapValues(\.camera)
  }

  /// The gallery whose board takes the grid's place, if any does.
  package var gallery: GalleryID? {
    navigation.source.anyGallery.flatMap { shown.contains($0) ? $0 : nil }
  }

  package var isShown: Bool { gallery != nil }

  package func show(_ isShown: Bool, for gallery: GalleryID? = nil) {
    guard let gallery = gallery ?? navigation.source.anyGallery, isShown != shown.contains(gallery)
    else { return }
    if isShown { shown.insert(gallery) } else { shown.remove(gallery) }
    if isRemembered { preferences.boards[gallery, default: Memory()].isShown = isShown }
  }

  func camera(of gallery: GalleryID) -> Camera? { cameras[gallery] }

  package func remember(_ camera: Camera?, of gallery: GalleryID) {
    cameras[gallery] = camera
    if isRemembered { preferences.boards[gallery, default: Memory()].camera = camera }
  }
}
