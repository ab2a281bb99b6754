/** Rules that answer, fail or delay a workspace's requests, for testers. */
@Internal
@NullMarked
package dev.bridle.workspace.mock;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
