// Usage: run_armnn NETWORK INPUT...   Prints the output of a float network.
#include <armnn/ArmNN.hpp>
#include <armnnDeserializer/IDeserializer.hpp>

#include <fstream>
#include <iostream>

int main(int argc, char **argv) {
  std::ifstream file(argv[1], std::ios::binary);
  auto deserializer = armnnDeserializer::IDeserializer::Create();
  auto network = deserializer->CreateNetworkFromBinary(file);
  auto runtime = armnn::IRuntime::Create(armnn::IRuntime::CreationOptions());
  auto optimized =
      armnn::Optimize(*network, {armnn::Compute::CpuRef}, runtime->GetDeviceSpec());
  armnn::NetworkId id;
  if (runtime->LoadNetwork(id, std::move(optimized)) != armnn::Status::Success) return 1;

  std::vector<float> input;
  for (int i = 2; i < argc; i++) input.push_back(std::stof(argv[i]));
  auto input_info = runtime->GetInputTensorInfo(id, 0);
  auto output_info = runtime->GetOutputTensorInfo(id, 0);
  if (input.size() != input_info.GetNumElements()) return 2;
  std::vector<float> output(output_info.GetNumElements());
  runtime->EnqueueWorkload(id, {{0, armnn::ConstTensor(input_info, input.data())}},
                           {{0, armnn::Tensor(output_info, output.data())}});
  for (float value : output) std::cout << value << "\n";
}
