/** bflow's eight tools, with which an agent works out a task and publishes it as a workflow. */
@NullMarked
package dev.bridle.toolset.authoring;

import org.jspecify.annotations.NullMarked;
