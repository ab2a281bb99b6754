/** The routes and tools of Cognipeer Console's browser module. */
@NullMarked
package dev.bridle.toolset.profiles;

import org.jspecify.annotations.NullMarked;
