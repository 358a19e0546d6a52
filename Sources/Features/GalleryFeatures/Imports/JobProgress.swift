/// How far an import or an export of many pictures has come.
package struct JobProgress: Equatable, Sendable {
  package var done: Int
  package var total: Int
}
