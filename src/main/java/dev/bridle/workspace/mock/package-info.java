/** Rules that answer, fail or delay a workspace's requests, for testers. */
@NullMarked
package dev.bridle.workspace.mock;

import org.jspecify.annotations.NullMarked;
