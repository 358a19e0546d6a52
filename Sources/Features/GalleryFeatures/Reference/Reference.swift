import Boards
import GalleryModel

/// A reference window as it is remembered. The preferences store it, so no field may be renamed.
package struct ReferenceState: Codable, Equatable, Sendable {
  package var gallery: Int64
  /// The one picture that it shows, if it does.
  package var picture: Int64?
  package var isBoard: Bool?
  package var camera: Camera?
  package var width: Int?
  package var height: Int?
  /// Where it stood on the screen, if the desktop tells.
  package var x: Int?
  package var y: Int?
  package var staysOnTop: Bool?
  package var isGrey: Bool?
  package var isMirrored: Bool?
}

/// What a reference window shows: a gallery's board, its grid or one of its pictures.
@MainActor
package final class Reference {

  package let model: WindowModel
  /// Takes the place of the viewer's own target, on which a drop would replace the picture.
  package let pictureTarget: ReferenceDropTarget

  /// The picture to open once the gallery has been read.
  private var awaited: PictureID?

  /// Nil if the gallery has gone.
  package init?(_ state: ReferenceState, in library: LibraryModel, isMirrored: Bool = false) {
    let gallery = GalleryID(state.gallery)
    guard let found = library.galleries[gallery],
      let home = found.isSmart ? library.startingGallery : gallery
    else { return nil }
    model = WindowModel(library: library, gallery: home, isMirrored: isMirrored)
    model.navigation.open(gallery)
    model.study.isGrey = state.isGrey ?? false
    model.study.isMirrored = state.isMirrored ?? false
    model.board.choice.isRemembered = false
    model.board.choice.show(state.isBoard ?? false)
    model.board.choice.remember(state.camera, of: gallery)
    model.board.pointer.pansOnEmptySpace = true
    pictureTarget = ReferenceDropTarget(
      viewer: model.viewer, intake: model.intake, transfers: model.board.landing.transfers)
    awaited = state.picture.map(PictureID.init)
    library.contents.whenCurrent(model.navigation.contents) { [weak self] in
      if let id = self?.awaited.take() { self?.model.viewer.open(id) }
    }
  }

  /// All of it but the window's own size and place.
  package var state: ReferenceState {
    ReferenceState(
      gallery: (model.navigation.source.anyGallery ?? model.navigation.home).rawValue,
      picture: (model.viewer.current ?? awaited)?.rawValue, isBoard: model.board.choice.isShown,
      camera: model.board.shown.aimedCamera, isGrey: model.study.isGrey,
      isMirrored: model.study.isMirrored)
  }

}

extension ReferenceState {
  /// What a window shows now. With `picture`, in the viewer and outside any gallery, that is one picture.
  @MainActor
  package init(of model: WindowModel, picture: Bool) {
    let chosen =
      model.viewer.current
      ?? (picture || model.navigation.source.anyGallery == nil ? model.selection.soleID : nil)
    let gallery =
      model.navigation.source.anyGallery ?? model.selection.solePicture?.gallery
      ?? model.navigation.home
    self.init(
      gallery: gallery.rawValue, picture: chosen?.rawValue, isBoard: model.board.choice.isShown)
  }
}
