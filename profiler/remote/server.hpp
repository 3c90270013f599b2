#pragma once

namespace solverscope {

/// The far side: takes one errand from stdin, runs it as a child, and answers on stdout. The child
/// and the scratch folder end with the link. False if the near side could not be told the outcome.
bool serveRemoteCommand();

} // namespace solverscope
