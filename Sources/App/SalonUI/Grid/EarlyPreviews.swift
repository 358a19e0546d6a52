import GLibBridge
import GalleryFeatures
import GalleryModel
import GtkBridge
import Imaging
import Observation
import Scheduling

/// The previews that cameras embed, for one grid's cells whose pictures are still being added.
@MainActor @Observable
final class EarlyPreviews {
  struct Preview {
    let texture: PosedTexture
    let facts: PictureFacts
  }

  private let imports: ImportMonitor
  private var previews: [PictureID: Preview] = [:]
  /// A load stays here after it has ended, so that a file without a preview is asked only once.
  @ObservationIgnored private var loads: [PictureID: Task<Void, Never>] = [:]

  init(imports: ImportMonitor) {
    self.imports = imports
  }

  subscript(id: PictureID) -> Preview? { previews[id] }

  /// Loads previews for the `loading` pictures, and keeps those of the `bare` ones, which have no thumbnail yet.
  func want(loading: [PictureID], bare: Set<PictureID>) {
    for id in loads.keys where !bare.contains(id) {
      loads.removeValue(forKey: id)?.cancel()
      if previews[id] != nil { previews[id] = nil }
    }
    for id in loading where loads[id] == nil {
      loads[id] = Task { [weak self, imports] in
        guard let decoded = await imports.embeddedPreview(of: id),
          let preview = await Self.preview(of: decoded),
          !Task.isCancelled
        else { return }
        self?.previews[id] = preview
      }
    }
  }

  /// Without one, the cell just waits for its picture.
  private static func preview(of decoded: Decoded) async -> Preview? {
    let texture = try? await BlockingQueue.files.run(priority: .visible) { _ in
      try Texture(encoded: decoded.bytes, width: .max, height: .max)
    }
    return texture.map { Preview(texture: PosedTexture($0), facts: decoded.facts) }
  }
}
