# @package _global_
defaults:
  - override /preset: gene

data:
  _target_: graphbench.data.gene.Gene
  family: cancer  # or brain
  source: null    # null is the first network
  target: null    # null is all the others

published:
  credit: cancer, Popescu et al., arXiv 2007.04853; brain, Zitnik and Leskovec, 2017; labels, Lambert et al., Cell 2018
  networks:
    breast_def:
      reader: cancer
      graph: gene_cancer/Breast_DEF.txt
      labels: tf/lambert2018.txt
    breast_hcc1428:
      reader: cancer
      graph: gene_cancer/Breast_HCC1428.txt
      labels: tf/lambert2018.txt
    breast_mda-mb-361:
      reader: cancer
      graph: gene_cancer/Breast_MDA-MB-361.txt
      labels: tf/lambert2018.txt
    ovarian_def:
      reader: cancer
      graph: gene_cancer/Ovarian_DEF.txt
      labels: tf/lambert2018.txt
    ovarian_o1946:
      reader: cancer
      graph: gene_cancer/Ovarian_O1946.txt
      labels: tf/lambert2018.txt
    ovarian_ovca8:
      reader: cancer
      graph: gene_cancer/Ovarian_OVCA8.txt
      labels: tf/lambert2018.txt
    pancreatic_aspc-1:
      reader: cancer
      graph: gene_cancer/Pancreatic_AsPC-1.txt
      labels: tf/lambert2018.txt
    pancreatic_def:
      reader: cancer
      graph: gene_cancer/Pancreatic_DEF.txt
      labels: tf/lambert2018.txt
    pancreatic_kp-3:
      reader: cancer
      graph: gene_cancer/Pancreatic_KP-3.txt
      labels: tf/lambert2018.txt
    cerebellum:
      reader: brain
      graph: gene_ohmnet/cerebellum.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    frontal_lobe:
      reader: brain
      graph: gene_ohmnet/frontal_lobe.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    medulla_oblongata:
      reader: brain
      graph: gene_ohmnet/medulla_oblongata.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    midbrain:
      reader: brain
      graph: gene_ohmnet/midbrain.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    occipital_lobe:
      reader: brain
      graph: gene_ohmnet/occipital_lobe.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    parietal_lobe:
      reader: brain
      graph: gene_ohmnet/parietal_lobe.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    pons:
      reader: brain
      graph: gene_ohmnet/pons.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    substantia_nigra:
      reader: brain
      graph: gene_ohmnet/substantia_nigra.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
    temporal_lobe:
      reader: brain
      graph: gene_ohmnet/temporal_lobe.edgelist
      labels: tf/DatabaseExtract_v_1.01.txt
  files:
    gene_cancer/Breast_DEF.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Breast_DEF.txt
      sha256: 95f65d5d6edd529099b73470c959d2681cb6bae40cab17d33c776198e066e035
    gene_cancer/Breast_HCC1428.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Breast_HCC1428.txt
      sha256: 9f4f2bee43e1c30018ac8dbf3f9068dcd56e0675009a6e80bab2b5480f7fa7e5
    gene_cancer/Breast_MDA-MB-361.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Breast_MDA-MB-361.txt
      sha256: 1a0d029c0f010abc543c54bc6a9f61c7d014cd3bc80217f82d9de9eb28b3d6aa
    gene_cancer/Ovarian_DEF.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Ovarian_DEF.txt
      sha256: 1009da4a5ddf6d7db747eb793955c9c53f8c5a066f5a8dc7644fc327d03447c3
    gene_cancer/Ovarian_O1946.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Ovarian_O1946.txt
      sha256: cbbf64553c4622f46e48fe19c415a1bed66c1b19641796b8bb7edd1b454c4cf0
    gene_cancer/Ovarian_OVCA8.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Ovarian_OVCA8.txt
      sha256: 2f8dd9421a842fb90b9cded22aafe10c2dcf29c4225c488bd8298b1b90854e30
    gene_cancer/Pancreatic_AsPC-1.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Pancreatic_AsPC-1.txt
      sha256: a416513f6d548d554c80dd7880e7ca13e1637207e3b6b65d4b00ca48acb169e6
    gene_cancer/Pancreatic_DEF.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Pancreatic_DEF.txt
      sha256: abbb3d826f17872b80ed0a7a65cc6897c3de42adc262ef3294a88e8eea47385f
    gene_cancer/Pancreatic_KP-3.txt:
      url: https://raw.githubusercontent.com/vicbgdn/GeneticAlgNetControl/3e5fb09f634b15f8557f197d64f706a051466710/Data/Input/Pancreatic_KP-3.txt
      sha256: f990997d92c06bfa88fba3bc274ecac144780f1ea6f4759ed3ca962a1efdc064
    gene_ohmnet/cerebellum.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/cerebellum.edgelist
      sha256: 288ef1d5d33afeaa4d1c0f3fe1ca5bf8723e9fcb50aaf25fb2320d532319e72f
    gene_ohmnet/frontal_lobe.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/frontal_lobe.edgelist
      sha256: 9bf5b4bdb4d0d1ac32d32568b77897d0b92b6f08d4257a28c7116ad8d35d546c
    gene_ohmnet/medulla_oblongata.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/medulla_oblongata.edgelist
      sha256: 37fe661b35568c73641acb42d6f33c1a94dacdea2bed809ee3d6546ace02d4c5
    gene_ohmnet/midbrain.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/midbrain.edgelist
      sha256: fe4a9e3dbb0ad030d93ae5d8e060026f379e85f2890cd7b4bb77f5d1ece18e4b
    gene_ohmnet/occipital_lobe.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/occipital_lobe.edgelist
      sha256: 1fe28834627044e3b8e1794cc0f54a4d3e22b93121b4f4775b5d20020da27079
    gene_ohmnet/parietal_lobe.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/parietal_lobe.edgelist
      sha256: bb345c810f916968772431ab47768dc5dddfe22d30db229f9afeaa20d4f14f5d
    gene_ohmnet/pons.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/pons.edgelist
      sha256: f4f52cba575d5ccf75959d8afa28b76d9b727c9b1bb4f71e79e8f1cb7ded5f64
    gene_ohmnet/substantia_nigra.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/substantia_nigra.edgelist
      sha256: 22c665d7496f01218a3f4e73561a126b0421edbb0ea19a601d40408042d22467
    gene_ohmnet/temporal_lobe.edgelist:
      url: https://raw.githubusercontent.com/mims-harvard/ohmnet/9622df51f7ad63b384014f1124fcf604b505c799/data/edgelists/temporal_lobe.edgelist
      sha256: 16505aa096e9ae2f3a61f1795e66dae406a4e23abf8f2ab99230bad39677d60d
    tf/DatabaseExtract_v_1.01.txt:
      url: https://raw.githubusercontent.com/wsjung/Human-TF-Project-Data-Reproducibility/ab2413a0f2bba35edb3258d6f7e17d928431cf61/data/Binding/DatabaseExtract_v_1.01.txt
      sha256: 6158e8a3ca5f0f2aaf6ab9716a977520978f94b1536b67f213a9a700b245fffb
    tf/lambert2018.txt:
      url: https://raw.githubusercontent.com/aertslab/pySCENIC/06bafba412792f6efa5a552a23bb221cc3bdea1b/resources/lambert2018.txt
      sha256: 373b64d3dbc058a7388b795b396cd28dddbf79480ad1cb21ec9fa7a8fc93c27d
