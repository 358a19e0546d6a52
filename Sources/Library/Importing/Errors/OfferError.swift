/// Why a whole drop, paste or list of sources was not read.
package enum OfferError: Error, Equatable, Sendable {
  /// More than `Limits.itemsInDrop`, counting the pictures in folders.
  case tooManyItems
  /// The limit is in bytes.
  case tooLarge(limit: Int)
  /// The source application did not answer a read in time.
  case stalled
  /// A sandboxed application's files came neither through the portal nor by their paths. `message` is the portal's or D-Bus's.
  case portalFailed(message: String)
}
