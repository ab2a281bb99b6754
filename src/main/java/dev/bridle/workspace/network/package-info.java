/** Puts a workspace's browser behind its network rules. */
@Internal
@NullMarked
package dev.bridle.workspace.network;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
