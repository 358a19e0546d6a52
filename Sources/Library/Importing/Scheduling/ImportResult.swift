/// How a job ended.
package struct ImportResult<Key: Hashable & Sendable>: Sendable {
  package let key: Key
  package let plan: ImportPlan
  package let outcome: ImportOutcome
  /// What is amiss with a picture that was added.
  package var warnings: [ImportFailure] = []

  /// Nil unless the picture was not added because of an error.
  package var failure: ImportFailure? {
    switch outcome {
    case .failed(let error), .refused(let error), .postponed(let error):
      ImportFailure(label: plan.label, error: error)
    case .added, .duplicate, .notPending: nil
    }
  }
}
