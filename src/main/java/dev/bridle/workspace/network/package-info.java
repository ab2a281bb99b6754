/** Puts a workspace's browser behind its network rules. */
@NullMarked
package dev.bridle.workspace.network;

import org.jspecify.annotations.NullMarked;
