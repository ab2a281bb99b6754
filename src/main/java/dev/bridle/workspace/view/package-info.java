/** What a workspace's browser shows, for videos and for people. */
@NullMarked
package dev.bridle.workspace.view;

import org.jspecify.annotations.NullMarked;
