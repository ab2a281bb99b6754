/** The tools and routes of selenium-flow, translated to actions and back. */
@NullMarked
package dev.bridle.toolset.workspace;

import org.jspecify.annotations.NullMarked;
