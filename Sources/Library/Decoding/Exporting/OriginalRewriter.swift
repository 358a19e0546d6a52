import CodecBridge
import DecoderProtocol
import GalleryModel

/// Brings an original's metadata in line with a policy, and leaves its pixels as they are.
struct OriginalRewriter {
  private(set) var rewrite: Rewrite = .impossible
  /// The new file, for a `wholeFile` rewrite.
  private(set) var bytes: [UInt8] = []
  /// The labels, if the file cannot take them.
  private(set) var sidecar: String?

  init(_ original: PictureFile, policy: MetadataPolicy) throws {
    let patches =
      policy.keepsLocation
      ? [] : LocationEraser(file: original.contents, format: original.format).patches
    // A video may be larger than the memory, and cannot be encoded anew in any case.
    guard !original.format.isVideo else {
      let tags =
        policy.keepsOwn
        ? [] : VideoTags(file: original.contents, format: original.format).erasingAll
      try patch(with: patches + tags, labels: policy.labels)
      return
    }
    let file = patches.isEmpty ? original : try original.patched(with: patches)
    let tags = try file.tags()
    // The eraser misses a position that is compressed, or stored in a way of its own.
    let mustStrip = !policy.keepsOwn || (!policy.keepsLocation && tags.hasLocation)
    if !mustStrip, patches.isEmpty, policy.labels == nil {
      rewrite = .patches([])
    } else if let segments = Segments(file) {
      try rebuild(segments, tags: tags, keepingMetadata: !mustStrip, labels: policy.labels)
    } else if !mustStrip || !tags.hasAny {
      try patch(with: patches, labels: policy.labels)
    }
  }

  private mutating func patch(with patches: [Patch], labels: Metadata?) throws {
    rewrite = .patches(patches)
    sidecar = try labels.map(XMPPacket.sidecar)
  }

  private mutating func rebuild(
    _ segments: Segments, tags: Tags, keepingMetadata: Bool, labels: Metadata?
  ) throws {
    if keepingMetadata, !segments.canChangeXMP {
      rewrite = .wholeFile
      bytes = segments.rewritten()
      sidecar = try labels.map(XMPPacket.sidecar)
      return
    }
    let own = keepingMetadata ? segments.xmp.flatMap(Tags.store) : nil
    let packet = try labels.map { try XMPPacket(labels: $0, addedTo: own ?? TagStore()) }
    let exif = keepingMetadata || !segments.hasEXIF ? nil : try NewMetadata.essentialEXIF(of: tags)
    rewrite = .wholeFile
    bytes = segments.rewritten(keepingMetadata: keepingMetadata, exif: exif, xmp: packet?.embedded)
    sidecar = packet?.sidecar
  }
}
