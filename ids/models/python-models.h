// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PYTHON_MODELS_H
#define WSN_PYTHON_MODELS_H

#include <functional>
#include <string>

// The models named python:MODULE:NAME. The library knows no Python, so the package imports them.

namespace ns3::wsn
{

/// `import` must register a classifier or a judge under the name that it is given.
void SetPythonImporter(std::function<void(const std::string& name)> import);

/// Imports the model if it has such a name, once for each job. Throws in a program without Python.
void ImportIfPython(const std::string& name);

} // namespace ns3::wsn

#endif // WSN_PYTHON_MODELS_H
