import DecoderProtocol

/// The model that Salon offers, pinned to one revision.
package struct ModelRelease: Sendable {
  package struct Part: Sendable {
    package let name: String
    package let byteCount: Int
    package let sha256: String

    package init(name: String, byteCount: Int, sha256: String) {
      self.name = name
      self.byteCount = byteCount
      self.sha256 = sha256
    }
  }

  package static let title: String = "SigLIP 2"
  package static let licence: String = "Apache-2.0"
  package static let offered: ModelRelease = ModelRelease(
    path: "google/siglip2-base-patch16-224/resolve/75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    weights: Part(
      name: ModelFiles.weightsName, byteCount: 1_500_800_904,
      sha256: "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"),
    tokenizer: Part(
      name: ModelFiles.tokenizerName, byteCount: 4_241_003,
      sha256: "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2"))

  /// Where the hub serves its files.
  package let path: String
  let weights: Part
  let tokenizer: Part

  package init(path: String, weights: Part, tokenizer: Part) {
    self.path = path
    self.weights = weights
    self.tokenizer = tokenizer
  }

  package var byteCount: Int { weights.byteCount + tokenizer.byteCount }
}
