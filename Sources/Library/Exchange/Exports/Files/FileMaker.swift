import DecoderProtocol
import GalleryModel
import Imaging

/// Makes the file that a picture goes out as.
struct FileMaker: Sendable {
  private static let longestWebP: Int = 16_383

  let settings: ExportSettings
  let originals: OriginalSource

  func file(for item: ExportItem) async throws -> OutgoingFile {
    let image = settings.keepsAdjustments ? item.image : AdjustedImage(item.image.original)
    let policy = policy(for: item)
    guard let format = image.original.facts.adjustedFormat else {
      var file = try await original(of: image, policy: policy)
      if image.isAdjusted { file.remarks.insert(.lacksAdjustments) }
      if settings.converts { file.remarks.insert(.unconverted) }

      return file
    }
    if settings.converts {
      return try await encoded(image, as: conversion(of: image, from: format), policy: policy)
    }
    guard image.isAdjusted else { return try await original(of: image, policy: policy) }
    // The command's default is the file that a drag gives, which has no metadata.
    return try await encoded(
      image, as: Encoding(format), policy: settings.labels == .listed ? .nothing : policy)
  }

  private func policy(for item: ExportItem) -> MetadataPolicy {
    var policy = MetadataPolicy(
      keepsOwn: settings.keepsMetadata, keepsLocation: settings.keepsLocations)
    guard settings.labels == .embedded else { return policy }
    let picture = item.picture
    var labels = Metadata()
    labels.title = picture.title
    labels.description = settings.keepsNotes && !picture.note.isEmpty ? picture.note : nil
    labels.keywords = picture.marks.tags
    labels.rating = picture.marks.flag == .reject ? Metadata.rejected : picture.marks.stars
    labels.creator = item.creator
    labels.copyright = item.copyright
    policy.labels = labels
    return policy
  }

  /// `usual` is the format that loses nothing of what the picture is.
  private func conversion(of image: AdjustedImage, from usual: PictureFormat) -> Encoding {
    let format = settings.codec?.format ?? (image.facts.format == .webp ? .webp : usual)
    var encoding = Encoding(
      format, longEdge: settings.size, quality: settings.quality ?? ExportSettings.usualQuality)
    if let limit = [.webp: Self.longestWebP, .jpeg: PictureFacts.longestJPEG][format],
      settings.size ?? max(image.size.width, image.size.height) > limit
    {
      encoding.longEdge = limit
    }
    encoding.watermark = settings.watermark
    encoding.background = image.facts.paperColor
    return encoding
  }

  private func encoded(_ image: AdjustedImage, as encoding: Encoding, policy: MetadataPolicy)
    async throws -> OutgoingFile
  {
    let made = try await originals.converter(for: image).encode(encoding, metadata: policy)
    try await originals.verify(image.original)
    var file = OutgoingFile(made, as: encoding.format)
    if image.facts.pageCount > 1 { file.remarks.insert(.firstPageOnly) }
    return file
  }

  private func original(of image: AdjustedImage, policy: MetadataPolicy) async throws
    -> OutgoingFile
  {
    let original = image.original
    let answer = try await originals.converter(for: image).rewrite(for: policy)
    let content: OutgoingFile.Content
    switch answer.rewrite {
    case .patches(let patches):
      content = .copy(of: original, patches: patches)
    case .wholeFile:
      try await originals.verify(original)
      content = .bytes(answer.bytes)
    case .impossible:
      var file = try await encoded(
        image, as: Encoding(original.facts.adjustedFormat ?? .png), policy: policy)
      file.remarks.insert(.encodedAnew)
      return file
    }
    return OutgoingFile(
      content: content, fileExtension: original.fileExtension, size: original.facts.size,
      sidecar: answer.sidecar)
  }
}
